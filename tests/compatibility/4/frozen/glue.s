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
	.type	poolgen_can_use.constprop.0, @function
poolgen_can_use.constprop.0:
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	subq	$48, %rsp
	movl	known.1(%rip), %ebp
	testl	%ebp, %ebp
	jne	.L23
	movl	%ebp, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, %edi
	testl	%eax, %eax
	je	.L24
	movl	$1, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 28(%rsp)
	movl	%ecx, %edi
	movl	%ebx, 32(%rsp)
	movl	%edx, 36(%rsp)
.L24:
	xorl	%esi, %esi
	movl	%esi, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%r8d, %r8d
	cmpl	$6, %eax
	jbe	.L25
	movl	$7, %eax
	movl	%esi, %ecx
#APP
# 325 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 28(%rsp)
	movl	%ebx, %r8d
	movl	%ecx, 32(%rsp)
	movl	%edx, 36(%rsp)
.L25:
	movl	$-2147483648, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%esi, %esi
	cmpl	$-2147483648, %eax
	jbe	.L26
	movl	$-2147483647, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 28(%rsp)
	movl	%ecx, %esi
	movl	%ebx, 32(%rsp)
	movl	%edx, 36(%rsp)
.L26:
	movl	%edi, %eax
	andl	$134217728, %eax
	je	.L27
	xorl	%ecx, %ecx
#APP
# 173 "<stdin>" 1
	xgetbv
# 0 "" 2
#NO_APP
	movl	%edx, 28(%rsp)
.L27:
	movl	%edi, 12(%rsp)
	subq	$24, %rsp
	movl	%r8d, 40(%rsp)
	movl	%esi, 44(%rsp)
	movl	$1, 32(%rsp)
	movl	%eax, 48(%rsp)
	movups	32(%rsp), %xmm0
	movl	%eax, 16(%rsp)
	movups	%xmm0, (%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$24, %rsp
	leaq	.LC0(%rip), %rdi
	movl	%eax, %ebx
	call	getenv@PLT
	movq	%rax, %r9
	testq	%rax, %rax
	je	.L35
	cmpb	$0, (%rax)
	je	.L35
	leaq	poolgen_cpus(%rip), %r8
	leaq	120(%r8), %r11
.L31:
	movq	8(%r8), %rsi
	movq	%rsi, %r10
.L29:
	incq	%r10
	cmpb	$45, -1(%r10)
	jne	.L29
	movq	%r9, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L30
	movq	%r10, %rsi
	movq	%r9, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L30
	addq	$40, %r8
	cmpq	%r8, %r11
	jne	.L31
	jmp	.L28
.L30:
	movl	16(%r8), %eax
	movups	16(%r8), %xmm1
	movq	$-1, 32(%rsp)
	subq	$32, %rsp
	movq	$-1, 72(%rsp)
	movl	%eax, 60(%rsp)
	movups	%xmm1, (%rsp)
	movl	32(%r8), %eax
	movl	%eax, 16(%rsp)
	call	poolgen_targets_within.constprop.0
	movups	60(%rsp), %xmm2
	movl	%eax, %r12d
	movl	76(%rsp), %eax
	movups	%xmm2, (%rsp)
	movl	%eax, 16(%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$32, %rsp
	notl	%eax
	movl	%eax, %ebp
	orl	%r12d, %ebp
	jmp	.L28
.L35:
	orl	$-1, %ebp
.L28:
	andl	%ebp, %ebx
	orl	$1, %ebx
	movl	%ebx, known.1(%rip)
	movl	%ebx, %ebp
.L23:
	movl	%ebp, %eax
	addq	$48, %rsp
	shrl	%eax
	popq	%rbx
	popq	%rbp
	andl	$1, %eax
	popq	%r12
	ret
	.size	poolgen_can_use.constprop.0, .-poolgen_can_use.constprop.0
	.globl	sample_pool
	.type	sample_pool, @function
sample_pool:
	pushq	%rbx
	xorl	%eax, %eax
	subq	$48, %rsp
	movq	%rax, 8(%rsp)
	movl	$1, %eax
	movq	%rdi, 16(%rsp)
	movq	%rsi, 24(%rsp)
	movq	%rdx, 32(%rsp)
	movq	%rcx, 40(%rsp)
	testq	%rdi, %rdi
	je	.L45
	testq	%rsi, %rsi
	je	.L50
	testb	$1, %dil
	jne	.L50
	testb	$3, %sil
	jne	.L50
	testq	%rdx, %rdx
	je	.L50
	testb	$3, %dl
	jne	.L50
	testq	%rcx, %rcx
	je	.L50
	testb	$3, %cl
	jne	.L45
	movq	%r8, %rbx
	movq	%rcx, %r8
	subq	%rdi, %r8
	cmpq	$15, %r8
	jbe	.L45
	subq	%rcx, %rdi
	cmpq	$31, %rdi
	jbe	.L45
	movq	%rcx, %rdi
	subq	%rsi, %rdi
	cmpq	$7, %rdi
	jbe	.L45
	subq	%rcx, %rsi
	cmpq	$31, %rsi
	jbe	.L45
	movq	%rcx, %rsi
	subq	%rdx, %rsi
	cmpq	$3, %rsi
	jbe	.L45
	subq	%rcx, %rdx
	cmpq	$31, %rdx
	jbe	.L45
	call	poolgen_can_use.constprop.0
	movl	%eax, %edx
	movl	$4, %eax
	testl	%edx, %edx
	je	.L45
	leaq	8(%rsp), %rdx
	leaq	16(%rsp), %rdi
	xorl	%ecx, %ecx
	movq	%rbx, %rsi
	movl	$2147483647, %r8d
	call	sample_poolgen_code0
	jmp	.L45
.L50:
	movl	$1, %eax
.L45:
	addq	$48, %rsp
	popq	%rbx
	ret
	.size	sample_pool, .-sample_pool
	.globl	sample_erode
	.type	sample_erode, @function
sample_erode:
	pushq	%rbx
	xorl	%eax, %eax
	subq	$32, %rsp
	movq	%rax, 8(%rsp)
	movl	$1, %eax
	movq	%rdi, 16(%rsp)
	movq	%rsi, 24(%rsp)
	testq	%rdi, %rdi
	je	.L61
	testq	%rsi, %rsi
	je	.L64
	testb	$1, %dil
	jne	.L64
	testb	$1, %sil
	jne	.L61
	movq	%rdx, %rbx
	movq	%rsi, %rdx
	subq	%rdi, %rdx
	cmpq	$7, %rdx
	jbe	.L61
	subq	%rsi, %rdi
	cmpq	$7, %rdi
	jbe	.L61
	call	poolgen_can_use.constprop.0
	movl	%eax, %edx
	movl	$4, %eax
	testl	%edx, %edx
	je	.L61
	leaq	8(%rsp), %rdx
	leaq	16(%rsp), %rdi
	xorl	%ecx, %ecx
	movq	%rbx, %rsi
	movl	$2147483647, %r8d
	call	sample_poolgen_code1
	jmp	.L61
.L64:
	movl	$1, %eax
.L61:
	addq	$32, %rsp
	popq	%rbx
	ret
	.size	sample_erode, .-sample_erode
	.globl	sample_library
	.type	sample_library, @function
sample_library:
	leaq	library.0(%rip), %rax
	ret
	.size	sample_library, .-sample_library
	.section	.rodata.str1.1
.LC1:
	.string	"sample"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	library.0, @object
	.size	library.0, 40
library.0:
	.quad	40
	.long	3
	.zero	4
	.quad	.LC1
	.quad	2
	.quad	poolgen_row_pointers
	.local	known.1
	.comm	known.1,4,4
	.align 16
	.type	poolgen_row_pointers, @object
	.size	poolgen_row_pointers, 16
poolgen_row_pointers:
	.quad	poolgen_rows
	.quad	poolgen_rows+104
	.section	.rodata.str1.1
.LC2:
	.string	"pool"
.LC3:
	.string	"avg shape=1x2x4 dtype=u16 out_dtype=f32 kernel=3 stride=1 pad=1 pad_mode=reflect pre={x*gain[c]} post={y-x+int[]}"
.LC4:
	.string	"direct columns=1 fold=0 keys=0 lanes=2 peel=1 prefetch=0 read_ahead=0 rows=1 stream=0 task_axes=3 vectors=1 width_first=1 write_ahead=0"
.LC5:
	.string	"erode"
.LC6:
	.string	"min shape=1x1x4 dtype=i16 kernel=2 stride=1 pad_end=1 pad_mode=constant pad_value=-300"
.LC7:
	.string	"direct columns=1 fold=0 keys=0 lanes=16 peel=1 prefetch=0 read_ahead=0 rows=1 stream=0 task_axes=3 vectors=1 width_first=1 write_ahead=0"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_rows, @object
	.size	poolgen_rows, 208
poolgen_rows:
	.quad	104
	.quad	.LC2
	.quad	.LC3
	.quad	.LC4
	.long	1
	.zero	4
	.quad	0
	.quad	sample_poolgen_code0
	.quad	sample_poolgen_code0_tasks
	.zero	40
	.quad	104
	.quad	.LC5
	.quad	.LC6
	.quad	.LC7
	.long	1
	.zero	4
	.quad	0
	.quad	sample_poolgen_code1
	.quad	sample_poolgen_code1_tasks
	.zero	40
	.section	.rodata.str1.1
.LC8:
	.string	"x86-avx512"
.LC9:
	.string	"x86-avx2"
.LC10:
	.string	"arm-neon"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_cpus, @object
	.size	poolgen_cpus, 120
poolgen_cpus:
	.long	2
	.zero	4
	.quad	.LC8
	.long	1
	.long	953692673
	.long	-805109464
	.long	33
	.long	230
	.zero	4
	.long	1
	.zero	4
	.quad	.LC9
	.long	1
	.long	953692673
	.long	296
	.long	33
	.long	6
	.zero	4
	.long	3
	.zero	4
	.quad	.LC10
	.long	2
	.long	0
	.long	0
	.long	0
	.long	0
	.zero	4
	.hidden	sample_poolgen_code1_tasks
	.hidden	sample_poolgen_code0_tasks
	.hidden	sample_poolgen_code1
	.hidden	sample_poolgen_code0
	.section	.note.GNU-stack,"",@progbits
