	.file	"program.c"
	.text
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC1:
	.string	"roi_align shape=1x1x3x3 output=1x2 samples=1 rotated=true angle_unit=degrees clockwise=true"
.LC2:
	.string	"boxes=5"
	.section	.text.startup,"ax",@progbits
	.globl	main
	.type	main, @function
main:
	pushq	%r13
	leaq	scratch(%rip), %r13
	pushq	%r12
	leaq	y(%rip), %r12
	pushq	%rbp
	leaq	x(%rip), %rbp
	pushq	%rbx
	movl	$1, %ebx
	subq	$232, %rsp
	call	sample_library@PLT
	xorl	%edx, %edx
	movl	$16, %ecx
	leaq	160(%rsp), %rdi
	movq	%rax, 8(%rsp)
	movl	$127, %eax
	leaq	16(%rsp), %rsi
	salq	$55, %rax
	movq	%rdx, 16(%rsp)
	movq	%rax, 60(%rsp)
	movabsq	$4611686019492741120, %rax
	movq	%rax, 68(%rsp)
	movabsq	$4806466703376515072, %rax
	movq	%rax, 76(%rsp)
	xorl	%eax, %eax
	movq	%rax, 84(%rsp)
	movq	%rax, 92(%rsp)
	movabsq	$4575657222473777152, %rax
	movq	%rax, 100(%rsp)
	leaq	60(%rsp), %rax
	movq	%rax, 40(%rsp)
	xorl	%eax, %eax
	rep stosl
	movq	%rdx, 24(%rsp)
	xorl	%edx, %edx
	leaq	32(%rsp), %rax
	leaq	.LC1(%rip), %rdi
	movl	$0x3f800000, 108(%rsp)
	movq	%rbp, 32(%rsp)
	movq	%r12, 48(%rsp)
	movq	$112, 112(%rsp)
	movq	%rax, 120(%rsp)
	movq	$3, 128(%rsp)
	movq	%r13, 136(%rsp)
	movq	$1, 144(%rsp)
	movq	$1, 152(%rsp)
	call	poolgen_problem_create@PLT
	testl	%eax, %eax
	jne	.L1
	movq	16(%rsp), %rdi
	leaq	8(%rsp), %rsi
	xorl	%r9d, %r9d
	xorl	%ecx, %ecx
	leaq	24(%rsp), %r8
	movl	$1, %edx
	movl	$2, %ebx
	call	poolgen_plan_create@PLT
	testl	%eax, %eax
	jne	.L1
	movq	24(%rsp), %rdi
	movl	$3, %ebx
	call	poolgen_plan_kernel@PLT
	leaq	.LC2(%rip), %rsi
	movq	24(%rax), %rdi
	call	strstr@PLT
	testq	%rax, %rax
	je	.L1
	movq	24(%rsp), %rdi
	leaq	112(%rsp), %rsi
	xorl	%edx, %edx
	movl	$4, %ebx
	call	poolgen_plan_run@PLT
	testl	%eax, %eax
	jne	.L1
	movss	y(%rip), %xmm0
	ucomiss	.LC3(%rip), %xmm0
	jp	.L12
	jne	.L12
	movss	4+y(%rip), %xmm0
	ucomiss	.LC4(%rip), %xmm0
	jp	.L12
	jne	.L12
	leaq	84(%rsp), %rsi
	movq	%r13, %rcx
	movq	%r12, %rdx
	movq	%rbp, %rdi
	movl	$1, %r8d
	call	sample_volume@PLT
	movl	%eax, %ebx
	testl	%eax, %eax
	jne	.L15
	movss	y(%rip), %xmm0
	ucomiss	.LC3(%rip), %xmm0
	jp	.L15
	jne	.L15
	movss	4+y(%rip), %xmm0
	ucomiss	.LC5(%rip), %xmm0
	jp	.L15
	jne	.L15
	movq	24(%rsp), %rdi
	call	poolgen_plan_destroy@PLT
	movq	16(%rsp), %rdi
	call	poolgen_problem_destroy@PLT
	jmp	.L1
.L12:
	movl	$4, %ebx
	jmp	.L1
.L15:
	movl	$5, %ebx
.L1:
	addq	$232, %rsp
	movl	%ebx, %eax
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	ret
	.size	main, .-main
	.local	scratch
	.comm	scratch,1,1
	.local	y
	.comm	y,8,8
	.data
	.align 32
	.type	x, @object
	.size	x, 36
x:
	.long	1065353216
	.long	1073741824
	.long	1077936128
	.long	1082130432
	.long	1084227584
	.long	1086324736
	.long	1088421888
	.long	1090519040
	.long	1091567616
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC3:
	.long	1080033280
	.align 4
.LC4:
	.long	1087373312
	.align 4
.LC5:
	.long	1085276160
	.section	.note.GNU-stack,"",@progbits
