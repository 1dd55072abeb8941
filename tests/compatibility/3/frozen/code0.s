	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	2139095040
	.section	.text.sample_poolgen_code0,"ax",@progbits
	.globl	sample_poolgen_code0
	.p2align	4
	.type	sample_poolgen_code0,@function
sample_poolgen_code0:
	testl	%ecx, %ecx
	setne	%al
	testl	%r8d, %r8d
	setle	%cl
	orb	%al, %cl
	jne	.LBB0_12
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-32, %rsp
	subq	$17056, %rsp
	movq	(%rdi), %rcx
	movq	8(%rdi), %rax
	xorl	%edx, %edx
	vpbroadcastd	.LCPI0_0(%rip), %ymm0
	.p2align	4
.LBB0_2:
	cmpq	$292, %rdx
	movl	$292, %esi
	cmovbq	%rdx, %rsi
	shll	$2, %esi
	vmovdqu	(%rcx,%rsi), %ymm1
	vpsubd	%ymm1, %ymm0, %ymm2
	vblendvps	%ymm1, %ymm2, %ymm1, %ymm1
	vmovups	%ymm1, 8576(%rsp,%rsi)
	addq	$8, %rdx
	cmpq	$304, %rdx
	jne	.LBB0_2
	xorl	%ecx, %ecx
	.p2align	4
.LBB0_4:
	vmovdqu	8516(%rsp,%rcx), %ymm1
	vmovdqu	8548(%rsp,%rcx), %ymm2
	vpmaxsd	8520(%rsp,%rcx), %ymm1, %ymm1
	vpmaxsd	8552(%rsp,%rcx), %ymm2, %ymm2
	vpmaxsd	8512(%rsp,%rcx), %ymm1, %ymm1
	vpmaxsd	8544(%rsp,%rcx), %ymm2, %ymm2
	vmovdqa	%ymm1, (%rsp,%rcx)
	vmovdqa	%ymm2, 32(%rsp,%rcx)
	addq	$64, %rcx
	cmpq	$1280, %rcx
	jne	.LBB0_4
	xorl	%ecx, %ecx
	.p2align	4
.LBB0_6:
	vmovdqu	12(%rsp,%rcx), %ymm1
	vmovdqu	44(%rsp,%rcx), %ymm2
	vpmaxsd	16(%rsp,%rcx), %ymm1, %ymm1
	vpmaxsd	48(%rsp,%rcx), %ymm2, %ymm2
	vpmaxsd	(%rsp,%rcx), %ymm1, %ymm1
	vpmaxsd	32(%rsp,%rcx), %ymm2, %ymm2
	vmovdqa	%ymm1, (%rsp,%rcx)
	vmovdqa	%ymm2, 32(%rsp,%rcx)
	addq	$64, %rcx
	cmpq	$1280, %rcx
	jne	.LBB0_6
	xorl	%ecx, %ecx
	.p2align	4
.LBB0_8:
	vmovdqu	28(%rsp,%rcx), %ymm1
	vmovdqu	60(%rsp,%rcx), %ymm2
	vpmaxsd	56(%rsp,%rcx), %ymm1, %ymm1
	vpmaxsd	88(%rsp,%rcx), %ymm2, %ymm2
	vpmaxsd	(%rsp,%rcx), %ymm1, %ymm1
	vpmaxsd	32(%rsp,%rcx), %ymm2, %ymm2
	vmovdqa	%ymm1, (%rsp,%rcx)
	vmovdqa	%ymm2, 32(%rsp,%rcx)
	addq	$64, %rcx
	cmpq	$1216, %rcx
	jne	.LBB0_8
	xorl	%ecx, %ecx
	.p2align	4
.LBB0_10:
	cmpl	$252, %ecx
	movl	$252, %edx
	cmovbl	%ecx, %edx
	shll	$2, %edx
	vmovdqu	64(%rsp,%rdx), %ymm1
	vpmaxsd	144(%rsp,%rdx), %ymm1, %ymm1
	vpsubd	%ymm1, %ymm0, %ymm2
	vblendvps	%ymm1, %ymm2, %ymm1, %ymm1
	vmovups	%ymm1, (%rax,%rdx)
	addl	$8, %ecx
	cmpl	$264, %ecx
	jne	.LBB0_10
	movq	%rbp, %rsp
	popq	%rbp
.LBB0_12:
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
	movl	$1, (%rsi)
	xorl	%eax, %eax
	retq
.Lfunc_end1:
	.size	sample_poolgen_code0_tasks, .Lfunc_end1-sample_poolgen_code0_tasks
	.section	".note.GNU-stack","",@progbits
	.hidden	sample_poolgen_code0
	.hidden	sample_poolgen_code0_tasks
