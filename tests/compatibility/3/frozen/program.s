	.file	"program.c"
	.text
	.type	has_schedule, @function
has_schedule:
	pushq	%rbp
	movq	%rsi, %rbp
	pushq	%rbx
	movl	%edi, %ebx
	pushq	%rcx
	call	sample_library@PLT
	xorl	%edx, %edx
	movq	24(%rax), %rsi
.L2:
	cmpq	%rdx, %rsi
	je	.L8
	movq	32(%rax), %rcx
	movq	(%rcx,%rdx,8), %rcx
	cmpl	%ebx, 32(%rcx)
	jne	.L3
	movq	24(%rcx), %rdi
	movq	%rbp, %rsi
	call	strstr@PLT
	testq	%rax, %rax
	setne	%al
	movzbl	%al, %eax
	jmp	.L1
.L3:
	incq	%rdx
	jmp	.L2
.L8:
	xorl	%eax, %eax
.L1:
	popq	%rdx
	popq	%rbx
	popq	%rbp
	ret
	.size	has_schedule, .-has_schedule
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"radix=3"
.LC1:
	.string	"warps=2"
	.section	.text.startup,"ax",@progbits
	.globl	main
	.type	main, @function
main:
	pushq	%rbx
	xorl	%eax, %eax
	leaq	x(%rip), %rdi
.L10:
	cvtsi2ssl	%eax, %xmm0
	movss	%xmm0, (%rdi,%rax,4)
	incq	%rax
	cmpq	$300, %rax
	jne	.L10
	leaq	y(%rip), %rbx
	leaq	scratch(%rip), %rdx
	movq	%rbx, %rsi
	call	sample_pool@PLT
	movl	%eax, %edx
	movl	$1, %eax
	testl	%edx, %edx
	jne	.L9
	xorl	%eax, %eax
	leaq	160+x(%rip), %rdx
.L13:
	movss	(%rbx,%rax), %xmm0
	ucomiss	(%rdx,%rax), %xmm0
	jp	.L15
	jne	.L15
	addq	$4, %rax
	cmpq	$1040, %rax
	jne	.L13
	leaq	.LC0(%rip), %rsi
	movl	$1, %edi
	call	has_schedule
	movl	%eax, %edx
	movl	$3, %eax
	testl	%edx, %edx
	je	.L9
	leaq	.LC1(%rip), %rsi
	movl	$4, %edi
	call	has_schedule
	testl	%eax, %eax
	sete	%al
	movzbl	%al, %eax
	sall	$2, %eax
	jmp	.L9
.L15:
	movl	$2, %eax
.L9:
	popq	%rbx
	ret
	.size	main, .-main
	.local	scratch
	.comm	scratch,1,1
	.local	y
	.comm	y,1040,32
	.local	x
	.comm	x,1200,32
	.section	.note.GNU-stack,"",@progbits
