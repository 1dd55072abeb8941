	.file	"<stdin>"
	.text
	.type	poolgen_is_named, @function
poolgen_is_named:
	movabsq	$-9223372036854767615, %rcx
.L2:
	movsbl	(%rdi), %eax
	testb	%al, %al
	je	.L15
	leal	-32(%rax), %edx
	cmpb	$63, %dl
	jbe	.L3
	cmpb	$45, (%rsi)
	jne	.L7
	incq	%rsi
	jmp	.L7
.L3:
	btq	%rdx, %rcx
	jc	.L5
	cmpb	$45, (%rsi)
	jne	.L6
	incq	%rsi
.L6:
	leal	-65(%rax), %edx
	cmpb	$25, %dl
	ja	.L7
	addl	$32, %eax
	movsbl	%al, %eax
.L7:
	movsbl	(%rsi), %edx
	cmpl	%eax, %edx
	jne	.L10
	incq	%rsi
.L5:
	incq	%rdi
	jmp	.L2
.L15:
	xorl	%eax, %eax
	cmpb	$0, (%rsi)
	sete	%al
	ret
.L10:
	xorl	%eax, %eax
	ret
	.size	poolgen_is_named, .-poolgen_is_named
	.type	poolgen_targets_within.constprop.0, @function
poolgen_targets_within.constprop.0:
	leaq	poolgen_cpus(%rip), %rax
	movl	8(%rsp), %r8d
	xorl	%esi, %esi
	leaq	12(%rsp), %r10
	leaq	120(%rax), %r9
	movl	$1, %r11d
.L17:
	xorl	%edx, %edx
	xorl	%edi, %edi
.L18:
	movl	(%r10,%rdx), %ecx
	notl	%ecx
	andl	20(%rax,%rdx), %ecx
	addq	$4, %rdx
	orl	%ecx, %edi
	cmpq	$16, %rdx
	jne	.L18
	testl	%edi, %edi
	jne	.L19
	cmpl	%r8d, 16(%rax)
	jne	.L19
	movl	(%rax), %ecx
	movl	%r11d, %edx
	sall	%cl, %edx
	orl	%edx, %esi
.L19:
	addq	$40, %rax
	cmpq	%r9, %rax
	jne	.L17
	movl	%esi, %eax
	ret
	.size	poolgen_targets_within.constprop.0, .-poolgen_targets_within.constprop.0
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"POOLGEN_MAX_ISA"
	.text
	.globl	python_max
	.type	python_max, @function
python_max:
	pushq	%r13
	xorl	%eax, %eax
	movl	$1, %r8d
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	subq	$72, %rsp
	movq	%rdi, 8(%rsp)
	movq	%rsi, 16(%rsp)
	movq	%rax, (%rsp)
	testq	%rdi, %rdi
	je	.L22
	testb	$3, %dil
	jne	.L34
	testq	%rsi, %rsi
	je	.L34
	testb	$3, %sil
	jne	.L22
	movq	%rsi, %rax
	subq	%rdi, %rax
	cmpq	$31, %rax
	jbe	.L22
	subq	%rsi, %rdi
	cmpq	$7, %rdi
	jbe	.L22
	movl	known.1(%rip), %ebp
	movq	%rdx, %r12
	testl	%ebp, %ebp
	jne	.L24
	movl	%ebp, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, %edi
	testl	%eax, %eax
	je	.L25
	movl	%r8d, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 44(%rsp)
	movl	%ecx, %edi
	movl	%ebx, 48(%rsp)
	movl	%edx, 52(%rsp)
.L25:
	xorl	%esi, %esi
	movl	%esi, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%r8d, %r8d
	cmpl	$6, %eax
	jbe	.L26
	movl	$7, %eax
	movl	%esi, %ecx
#APP
# 325 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 44(%rsp)
	movl	%ebx, %r8d
	movl	%ecx, 48(%rsp)
	movl	%edx, 52(%rsp)
.L26:
	movl	$-2147483648, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%esi, %esi
	cmpl	$-2147483648, %eax
	jbe	.L27
	movl	$-2147483647, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 44(%rsp)
	movl	%ecx, %esi
	movl	%ebx, 48(%rsp)
	movl	%edx, 52(%rsp)
.L27:
	movl	%edi, %eax
	andl	$134217728, %eax
	je	.L28
	xorl	%ecx, %ecx
#APP
# 173 "<stdin>" 1
	xgetbv
# 0 "" 2
#NO_APP
	movl	%edx, 44(%rsp)
.L28:
	movl	%edi, 28(%rsp)
	subq	$24, %rsp
	movl	%r8d, 56(%rsp)
	movl	%esi, 60(%rsp)
	movl	$1, 48(%rsp)
	movl	%eax, 64(%rsp)
	movups	48(%rsp), %xmm0
	movl	%eax, 16(%rsp)
	movups	%xmm0, (%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$24, %rsp
	leaq	.LC0(%rip), %rdi
	movl	%eax, %ebx
	call	getenv@PLT
	movq	%rax, %r9
	testq	%rax, %rax
	je	.L41
	cmpb	$0, (%rax)
	je	.L41
	leaq	poolgen_cpus(%rip), %r8
	leaq	120(%r8), %r11
.L32:
	movq	8(%r8), %rsi
	movq	%rsi, %r10
.L30:
	incq	%r10
	cmpb	$45, -1(%r10)
	jne	.L30
	movq	%r9, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L31
	movq	%r10, %rsi
	movq	%r9, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L31
	addq	$40, %r8
	cmpq	%r11, %r8
	jne	.L32
	jmp	.L29
.L31:
	movl	16(%r8), %eax
	movups	16(%r8), %xmm1
	movq	$-1, 48(%rsp)
	subq	$32, %rsp
	movq	$-1, 88(%rsp)
	movl	%eax, 76(%rsp)
	movups	%xmm1, (%rsp)
	movl	32(%r8), %eax
	movl	%eax, 16(%rsp)
	call	poolgen_targets_within.constprop.0
	movups	76(%rsp), %xmm2
	movl	%eax, %r13d
	movl	92(%rsp), %eax
	movups	%xmm2, (%rsp)
	movl	%eax, 16(%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$32, %rsp
	notl	%eax
	movl	%eax, %ebp
	orl	%r13d, %ebp
	jmp	.L29
.L41:
	orl	$-1, %ebp
.L29:
	andl	%ebp, %ebx
	orl	$1, %ebx
	movl	%ebx, known.1(%rip)
	movl	%ebx, %ebp
.L24:
	andb	$2, %bpl
	movl	$4, %r8d
	je	.L22
	movl	$2147483647, %r8d
	movq	%rsp, %rdx
	leaq	8(%rsp), %rdi
	xorl	%ecx, %ecx
	movq	%r12, %rsi
	call	python_poolgen_code0
	movl	%eax, %r8d
	jmp	.L22
.L34:
	movl	$1, %r8d
.L22:
	addq	$72, %rsp
	movl	%r8d, %eax
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	ret
	.size	python_max, .-python_max
	.globl	python_library
	.type	python_library, @function
python_library:
	leaq	library.0(%rip), %rax
	ret
	.size	python_library, .-python_library
	.section	.rodata.str1.1
.LC1:
	.string	"python"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	library.0, @object
	.size	library.0, 40
library.0:
	.quad	40
	.long	1
	.zero	4
	.quad	.LC1
	.quad	1
	.quad	poolgen_row_pointers
	.local	known.1
	.comm	known.1,4,4
	.align 8
	.type	poolgen_row_pointers, @object
	.size	poolgen_row_pointers, 8
poolgen_row_pointers:
	.quad	poolgen_rows
	.section	.rodata.str1.1
.LC2:
	.string	"max"
.LC3:
	.string	"max shape=1x1x2x4 kernel=2x2"
.LC4:
	.string	"rows blocks_h=1 fold=0 keys=0 lanes=8 planes=1 prefetch=0 radix=1 share_h=1 stream=0 task_axes=2"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_rows, @object
	.size	poolgen_rows, 104
poolgen_rows:
	.quad	104
	.quad	.LC2
	.quad	.LC3
	.quad	.LC4
	.long	1
	.zero	4
	.quad	0
	.quad	python_poolgen_code0
	.quad	python_poolgen_code0_tasks
	.zero	40
	.section	.rodata.str1.1
.LC5:
	.string	"x86-avx512"
.LC6:
	.string	"x86-avx2"
.LC7:
	.string	"arm-neon"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_cpus, @object
	.size	poolgen_cpus, 120
poolgen_cpus:
	.long	2
	.zero	4
	.quad	.LC5
	.long	1
	.long	953692673
	.long	-805109464
	.long	33
	.long	230
	.zero	4
	.long	1
	.zero	4
	.quad	.LC6
	.long	1
	.long	953692673
	.long	296
	.long	33
	.long	6
	.zero	4
	.long	3
	.zero	4
	.quad	.LC7
	.long	2
	.long	0
	.long	0
	.long	0
	.long	0
	.zero	4
	.hidden	python_poolgen_code0_tasks
	.hidden	python_poolgen_code0
	.section	.note.GNU-stack,"",@progbits
