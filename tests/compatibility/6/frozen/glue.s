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
	leaq	160(%rax), %r9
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
	.section	.text.unlikely,"ax",@progbits
	.type	poolgen_run_in_kernel_mode.constprop.0, @function
poolgen_run_in_kernel_mode.constprop.0:
	pushq	%rbx
	subq	$16, %rsp
#APP
# 243 "<stdin>" 1
	stmxcsr 12(%rsp)
# 0 "" 2
#NO_APP
	movl	12(%rsp), %ebx
	movl	%ebx, %eax
	andl	$-32641, %eax
	orl	$8064, %eax
	movl	%eax, 12(%rsp)
#APP
# 256 "<stdin>" 1
	ldmxcsr 12(%rsp)
# 0 "" 2
#NO_APP
	call	sample_poolgen_pool_x86_sse4
	movl	%ebx, 12(%rsp)
#APP
# 256 "<stdin>" 1
	ldmxcsr 12(%rsp)
# 0 "" 2
#NO_APP
	addq	$16, %rsp
	popq	%rbx
	ret
	.size	poolgen_run_in_kernel_mode.constprop.0, .-poolgen_run_in_kernel_mode.constprop.0
	.text
	.type	sample_poolgen_pool_x86_sse4_run, @function
sample_poolgen_pool_x86_sse4_run:
#APP
# 243 "<stdin>" 1
	stmxcsr -12(%rsp)
# 0 "" 2
#NO_APP
	movl	-12(%rsp), %r9d
	movl	%r9d, %eax
	andl	$-32641, %eax
	orl	$8064, %eax
	cmpl	%r9d, %eax
	jne	.L25
	jmp	sample_poolgen_pool_x86_sse4
.L25:
	jmp	poolgen_run_in_kernel_mode.constprop.0
	.size	sample_poolgen_pool_x86_sse4_run, .-sample_poolgen_pool_x86_sse4_run
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"POOLGEN_MAX_ISA"
	.text
	.globl	sample_pool
	.type	sample_pool, @function
sample_pool:
	pushq	%r14
	xorl	%eax, %eax
	pushq	%r13
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	subq	$64, %rsp
	movq	%rdi, 8(%rsp)
	movq	%rsi, 16(%rsp)
	movq	%rax, (%rsp)
	testq	%rsi, %rsi
	je	.L37
	testq	%rdi, %rdi
	je	.L37
	movq	%rsi, %rax
	movl	$1, %r14d
	subq	%rdi, %rax
	cmpq	$79, %rax
	jbe	.L26
	subq	%rsi, %rdi
	cmpq	$15, %rdi
	jbe	.L26
	movl	known.1(%rip), %ebp
	movq	%rdx, %r12
	testl	%ebp, %ebp
	jne	.L28
	leaq	.LC0(%rip), %rdi
	call	getenv@PLT
	movq	%rax, %r13
	movl	%ebp, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, %edi
	testl	%eax, %eax
	je	.L29
	movl	%r14d, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 44(%rsp)
	movl	%ecx, %edi
	movl	%ebx, 48(%rsp)
	movl	%edx, 52(%rsp)
.L29:
	xorl	%esi, %esi
	movl	%esi, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%r8d, %r8d
	cmpl	$6, %eax
	jbe	.L30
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
.L30:
	movl	$-2147483648, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%esi, %esi
	cmpl	$-2147483648, %eax
	jbe	.L31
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
.L31:
	movl	%edi, %eax
	andl	$134217728, %eax
	je	.L32
	xorl	%ecx, %ecx
#APP
# 174 "<stdin>" 1
	xgetbv
# 0 "" 2
#NO_APP
	movl	%edx, 44(%rsp)
.L32:
	movl	$1, 24(%rsp)
	subq	$32, %rsp
	movl	%edi, 60(%rsp)
	movl	%r8d, 64(%rsp)
	movl	%esi, 68(%rsp)
	movl	%eax, 72(%rsp)
	movups	56(%rsp), %xmm0
	movl	%eax, 16(%rsp)
	movups	%xmm0, (%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$32, %rsp
	movl	%eax, %r14d
	testq	%r13, %r13
	je	.L43
	cmpb	$0, 0(%r13)
	je	.L43
	leaq	poolgen_cpus(%rip), %r8
	leaq	160(%r8), %r10
.L36:
	movq	8(%r8), %rsi
	movq	%rsi, %r9
.L34:
	incq	%r9
	cmpb	$45, -1(%r9)
	jne	.L34
	movq	%r13, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L35
	movq	%r9, %rsi
	movq	%r13, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L35
	addq	$40, %r8
	cmpq	%r10, %r8
	jne	.L36
	jmp	.L33
.L35:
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
	jmp	.L33
.L43:
	orl	$-1, %ebp
.L33:
	andl	%ebp, %r14d
	orl	$1, %r14d
	movl	%r14d, known.1(%rip)
	movl	%r14d, %ebp
.L28:
	andb	$64, %bpl
	movl	$4, %r14d
	je	.L26
	movq	%rsp, %rdx
	leaq	8(%rsp), %rdi
	movl	$2147483647, %r8d
	xorl	%ecx, %ecx
	movq	%r12, %rsi
	call	sample_poolgen_pool_x86_sse4_run
	movl	%eax, %r14d
	jmp	.L26
.L37:
	movl	$1, %r14d
.L26:
	addq	$64, %rsp
	movl	%r14d, %eax
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	popq	%r14
	ret
	.size	sample_pool, .-sample_pool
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
	.string	"pool"
.LC3:
	.string	"avg shape=1x5x16 layout=nwc dtype=u8 kernel=global"
.LC4:
	.string	"pixels keys=0 lanes=8 vectors=2"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_rows, @object
	.size	poolgen_rows, 104
poolgen_rows:
	.quad	104
	.quad	.LC2
	.quad	.LC3
	.quad	.LC4
	.long	6
	.zero	4
	.quad	0
	.quad	sample_poolgen_pool_x86_sse4_run
	.quad	sample_poolgen_pool_x86_sse4_tasks
	.zero	40
	.section	.rodata.str1.1
.LC5:
	.string	"x86-avx512"
.LC6:
	.string	"x86-avx2"
.LC7:
	.string	"x86-sse4"
.LC8:
	.string	"arm-neon"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_cpus, @object
	.size	poolgen_cpus, 160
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
	.long	6
	.zero	4
	.quad	.LC7
	.long	1
	.long	9970177
	.long	0
	.long	1
	.long	0
	.zero	4
	.long	3
	.zero	4
	.quad	.LC8
	.long	2
	.long	0
	.long	0
	.long	0
	.long	0
	.zero	4
	.hidden	sample_poolgen_pool_x86_sse4_tasks
	.hidden	sample_poolgen_pool_x86_sse4
	.section	.note.GNU-stack,"",@progbits
