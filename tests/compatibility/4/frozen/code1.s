	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI0_0:
	.zero	2
	.zero	2
	.zero	2
	.short	65236
	.zero	2
	.zero	2
	.zero	2
	.zero	2
	.section	.text.sample_poolgen_code1,"ax",@progbits
	.globl	sample_poolgen_code1
	.p2align	4
	.type	sample_poolgen_code1,@function
sample_poolgen_code1:
	testl	%ecx, %ecx
	setne	%al
	testl	%r8d, %r8d
	setle	%cl
	orb	%al, %cl
	jne	.LBB0_2
	movq	(%rdi), %rax
	movq	(%rax), %rax
	vmovq	%rax, %xmm0
	movq	%rax, %rcx
	shrq	$16, %rcx
	shrq	$32, %rax
	vmovd	%ecx, %xmm1
	vmovd	%eax, %xmm2
	vpsrld	$16, %xmm2, %xmm2
	vpunpckldq	%xmm2, %xmm1, %xmm1
	vpblendw	$8, .LCPI0_0(%rip), %xmm1, %xmm1
	movq	8(%rdi), %rax
	vpminsw	%xmm0, %xmm1, %xmm0
	vmovq	%xmm0, (%rax)
.LBB0_2:
	xorl	%eax, %eax
	retq
.Lfunc_end0:
	.size	sample_poolgen_code1, .Lfunc_end0-sample_poolgen_code1
	.section	.text.sample_poolgen_code1_tasks,"ax",@progbits
	.globl	sample_poolgen_code1_tasks
	.p2align	4
	.type	sample_poolgen_code1_tasks,@function
sample_poolgen_code1_tasks:
	movl	$1, (%rsi)
	xorl	%eax, %eax
	retq
.Lfunc_end1:
	.size	sample_poolgen_code1_tasks, .Lfunc_end1-sample_poolgen_code1_tasks
	.section	".note.GNU-stack","",@progbits
	.hidden	sample_poolgen_code1
	.hidden	sample_poolgen_code1_tasks
