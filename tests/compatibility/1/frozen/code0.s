	.section	.text.sample_poolgen_code0,"ax",@progbits
	.globl	sample_poolgen_code0
	.p2align	4
	.type	sample_poolgen_code0,@function
sample_poolgen_code0:
	cmpl	$4, %r8d
	movl	$4, %esi
	cmovll	%r8d, %esi
	cmpl	%esi, %ecx
	jge	.LBB0_3
	movq	(%rdi), %rax
	movslq	%ecx, %rdx
	movslq	%esi, %rsi
	subq	%rdx, %rsi
	shlq	$5, %rdx
	addq	8(%rdi), %rdx
	leal	(%rcx,%rcx), %edi
	vxorps	%xmm0, %xmm0, %xmm0
	.p2align	4
.LBB0_2:
	movl	%edi, %r8d
	andl	$-4, %r8d
	movl	%ecx, %r9d
	andl	$1, %r9d
	orl	%r8d, %r9d
	movslq	%r9d, %r8
	shlq	$6, %r8
	vmovups	160(%rax,%r8), %ymm1
	vmaxps	32(%rax,%r8), %ymm1, %ymm2
	vmovups	128(%rax,%r8), %ymm3
	vcmpunordps	%ymm0, %ymm1, %ymm1
	vmaxps	(%rax,%r8), %ymm3, %ymm4
	vorps	%ymm2, %ymm1, %ymm1
	vcmpunordps	%ymm0, %ymm3, %ymm2
	vorps	%ymm4, %ymm2, %ymm2
	vmaxps	%ymm2, %ymm1, %ymm2
	vcmpunordps	%ymm0, %ymm1, %ymm1
	vorps	%ymm2, %ymm1, %ymm1
	vmovups	%ymm1, (%rdx)
	addq	$32, %rdx
	incl	%ecx
	addl	$2, %edi
	decq	%rsi
	jne	.LBB0_2
.LBB0_3:
	xorl	%eax, %eax
	vzeroupper
	retq
.Lfunc_end0:
	.size	sample_poolgen_code0, .Lfunc_end0-sample_poolgen_code0
	.section	.text.sample_poolgen_code0_tasks,"ax",@progbits
	.globl	sample_poolgen_code0_tasks
	.p2align	4
	.type	sample_poolgen_code0_tasks,@function
sample_poolgen_code0_tasks:
	movl	$4, (%rsi)
	xorl	%eax, %eax
	retq
.Lfunc_end1:
	.size	sample_poolgen_code0_tasks, .Lfunc_end1-sample_poolgen_code0_tasks
	.section	".note.GNU-stack","",@progbits
