	.file	"program.c"
	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"lanes=8"
	.section	.text.startup,"ax",@progbits
	.globl	main
	.type	main, @function
main:
	pushq	%rbx
	leaq	y(%rip), %rbx
	subq	$208, %rsp
	call	sample_library@PLT
	leaq	52(%rsp), %rdi
	movl	$11, %ecx
	leaq	x(%rip), %rdx
	movq	%rax, (%rsp)
	xorl	%eax, %eax
	rep stosl
	movl	$18, %ecx
	movq	%rdx, 24(%rsp)
	leaq	136(%rsp), %rdi
	rep stosl
	leaq	24(%rsp), %rax
	movq	%rbx, 32(%rsp)
	movq	%rax, 104(%rsp)
	leaq	scratch(%rip), %rax
	movq	$56, 40(%rsp)
	movl	$6, 48(%rsp)
	movq	$112, 96(%rsp)
	movq	$2, 112(%rsp)
	movq	$1, 128(%rsp)
	movq	%rax, 120(%rsp)
	xorl	%eax, %eax
	movq	%rax, 8(%rsp)
	movq	%rax, 16(%rsp)
	xorl	%eax, %eax
.L2:
	movb	%al, (%rdx,%rax)
	incq	%rax
	cmpq	$16, %rax
	jne	.L2
	movl	$2048, %edi
	call	fesetround@PLT
	movq	(%rsp), %rax
	xorl	%edx, %edx
	leaq	8(%rsp), %rsi
	movq	32(%rax), %rax
	movq	(%rax), %rax
	movq	16(%rax), %rdi
	call	poolgen_problem_create@PLT
	movl	%eax, %edx
	movl	$1, %eax
	testl	%edx, %edx
	jne	.L1
	movq	8(%rsp), %rdi
	movl	$1, %edx
	movq	%rsp, %rsi
	xorl	%r9d, %r9d
	leaq	40(%rsp), %rcx
	leaq	16(%rsp), %r8
	call	poolgen_plan_create@PLT
	movl	%eax, %edx
	movl	$2, %eax
	testl	%edx, %edx
	jne	.L1
	movq	16(%rsp), %rdi
	call	poolgen_plan_kernel@PLT
	leaq	.LC0(%rip), %rsi
	movq	24(%rax), %rdi
	call	strstr@PLT
	movq	%rax, %rdx
	movl	$3, %eax
	testq	%rdx, %rdx
	je	.L1
	movq	16(%rsp), %rdi
	xorl	%edx, %edx
	leaq	96(%rsp), %rsi
	call	poolgen_plan_run@PLT
	movl	%eax, %edx
	movl	$4, %eax
	testl	%edx, %edx
	jne	.L1
	call	fegetround@PLT
	movl	%eax, %edx
	movl	$4, %eax
	cmpl	$2048, %edx
	jne	.L1
	xorl	%ecx, %ecx
	movl	$5, %esi
.L4:
	leal	2(%rcx), %eax
	movzbl	(%rbx,%rcx), %edi
	cltd
	idivl	%esi
	cmpl	%eax, %edi
	jne	.L10
	incq	%rcx
	cmpq	$16, %rcx
	jne	.L4
	movq	16(%rsp), %rdi
	call	poolgen_plan_destroy@PLT
	movq	8(%rsp), %rdi
	call	poolgen_problem_destroy@PLT
	xorl	%eax, %eax
	jmp	.L1
.L10:
	movl	$5, %eax
.L1:
	addq	$208, %rsp
	popq	%rbx
	ret
	.size	main, .-main
	.local	scratch
	.comm	scratch,1,1
	.local	y
	.comm	y,16,16
	.local	x
	.comm	x,80,32
	.section	.note.GNU-stack,"",@progbits
