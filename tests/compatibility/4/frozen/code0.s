	.section	.rodata.cst8,"aM",@progbits,8
	.p2align	3, 0x0
.LCPI0_0:
	.long	0
	.long	1
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI0_1:
	.long	1
.LCPI0_2:
	.long	3
.LCPI0_3:
	.long	2
.LCPI0_4:
	.long	5
.LCPI0_5:
	.long	0x3eaaaaab
	.section	.text.sample_poolgen_code0,"ax",@progbits
	.globl	sample_poolgen_code0
	.p2align	4
	.type	sample_poolgen_code0,@function
sample_poolgen_code0:
	cmpl	$4, %r8d
	movl	$4, %esi
	cmovll	%r8d, %esi
	cmpl	%esi, %ecx
	jge	.LBB0_4
	pushq	%rbp
	pushq	%r14
	pushq	%rbx
	movq	24(%rdi), %r8
	movq	(%rdi), %rax
	movq	8(%rdi), %rdx
	movq	16(%rdi), %rdi
	vbroadcastss	(%rdi), %xmm0
	movslq	%ecx, %r9
	movslq	%esi, %rsi
	subq	%r9, %rsi
	leaq	(%r8,%r9,8), %rdi
	leaq	(%rax,%r9,4), %r8
	movl	%ecx, %r9d
	addl	%ecx, %ecx
	xorl	%r10d, %r10d
	vpbroadcastq	.LCPI0_0(%rip), %xmm1
	vpxor	%xmm2, %xmm2, %xmm2
	vpbroadcastd	.LCPI0_1(%rip), %xmm3
	vpbroadcastd	.LCPI0_2(%rip), %xmm4
	vpbroadcastd	.LCPI0_3(%rip), %xmm5
	vpbroadcastd	.LCPI0_4(%rip), %xmm6
	vbroadcastss	.LCPI0_5(%rip), %xmm7
	.p2align	4
.LBB0_2:
	leal	(%r9,%r10), %r11d
	sarl	%r11d
	movslq	%r11d, %rbx
	vmovd	(%r8,%r10,4), %xmm8
	vpmovzxwd	%xmm8, %xmm8
	vcvtdq2ps	%xmm8, %xmm10
	vbroadcastss	(%rdx,%rbx,4), %xmm8
	movl	%ecx, %r11d
	andl	$2, %r11d
	vmovd	%r11d, %xmm9
	vpbroadcastd	%xmm9, %xmm9
	vpor	%xmm1, %xmm9, %xmm9
	vpcmpgtd	%xmm2, %xmm9, %xmm11
	leal	-1(%r11), %ebp
	vmovd	%ebp, %xmm12
	vpbroadcastd	%xmm12, %xmm12
	vpaddd	%xmm1, %xmm12, %xmm12
	vpcmpgtd	%xmm2, %xmm12, %xmm13
	vpand	%xmm12, %xmm13, %xmm12
	vpsubd	%xmm9, %xmm3, %xmm13
	vblendvps	%xmm11, %xmm12, %xmm13, %xmm11
	shll	$2, %ebx
	vmovd	%ebx, %xmm12
	vpbroadcastd	%xmm12, %xmm12
	vpaddd	%xmm12, %xmm11, %xmm11
	vmovd	%xmm11, %ebx
	movslq	%ebx, %rbx
	movzwl	(%rax,%rbx,2), %ebx
	vpextrd	$1, %xmm11, %ebp
	movslq	%ebp, %r14
	vmovd	%ebx, %xmm11
	vpinsrw	$2, (%rax,%r14,2), %xmm11, %xmm11
	vmulps	%xmm10, %xmm8, %xmm10
	vcvtdq2ps	%xmm11, %xmm11
	vpcmpgtd	%xmm9, %xmm4, %xmm13
	incl	%r11d
	vmovd	%r11d, %xmm14
	vpbroadcastd	%xmm14, %xmm14
	vpaddd	%xmm1, %xmm14, %xmm14
	vpcmpgtd	%xmm14, %xmm4, %xmm15
	vblendvps	%xmm15, %xmm14, %xmm4, %xmm14
	vpcmpgtd	%xmm5, %xmm9, %xmm15
	vpsubd	%xmm9, %xmm6, %xmm9
	vblendvps	%xmm15, %xmm9, %xmm4, %xmm9
	vblendvps	%xmm13, %xmm14, %xmm9, %xmm9
	vmulps	%xmm11, %xmm8, %xmm11
	vpaddd	%xmm12, %xmm9, %xmm9
	vmovd	%xmm9, %r11d
	movslq	%r11d, %r11
	movzwl	(%rax,%r11,2), %r11d
	vpextrd	$1, %xmm9, %ebx
	movslq	%ebx, %rbx
	vmovd	%r11d, %xmm9
	vpinsrw	$2, (%rax,%rbx,2), %xmm9, %xmm9
	vcvtdq2ps	%xmm9, %xmm9
	vmulps	%xmm9, %xmm8, %xmm8
	vaddps	%xmm8, %xmm10, %xmm8
	vaddps	%xmm8, %xmm11, %xmm8
	vmulps	%xmm7, %xmm8, %xmm8
	vsubps	%xmm10, %xmm8, %xmm8
	vaddps	%xmm0, %xmm8, %xmm8
	vmovlps	%xmm8, (%rdi,%r10,8)
	incq	%r10
	addl	$2, %ecx
	cmpq	%r10, %rsi
	jne	.LBB0_2
	popq	%rbx
	popq	%r14
	popq	%rbp
.LBB0_4:
	xorl	%eax, %eax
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
	.hidden	sample_poolgen_code0
	.hidden	sample_poolgen_code0_tasks
