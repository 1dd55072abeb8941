	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0
.LCPI0_0:
	.short	2
	.short	2
	.short	2
	.short	2
	.short	2
	.short	2
	.short	2
	.short	2
.LCPI0_1:
	.short	13108
	.short	13108
	.short	13108
	.short	13108
	.short	13108
	.short	13108
	.short	13108
	.short	13108
	.section	.text.sample_poolgen_pool_x86_sse4,"ax",@progbits
	.globl	sample_poolgen_pool_x86_sse4
	.p2align	4
	.type	sample_poolgen_pool_x86_sse4,@function
sample_poolgen_pool_x86_sse4:
	.cfi_startproc
	endbr64
	testl	%ecx, %ecx
	setne	%al
	testl	%r8d, %r8d
	setle	%cl
	orb	%al, %cl
	jne	.LBB0_4
	movq	(%rdi), %rcx
	movq	8(%rdi), %rax
	pxor	%xmm0, %xmm0
	movl	$8, %edx
	pxor	%xmm1, %xmm1
	.p2align	4
.LBB0_2:
	pmovzxbw	-8(%rcx,%rdx), %xmm2
	pmovzxbw	(%rcx,%rdx), %xmm3
	paddw	%xmm2, %xmm1
	paddw	%xmm3, %xmm0
	addq	$16, %rdx
	cmpq	$88, %rdx
	jne	.LBB0_2
	movdqa	.LCPI0_0(%rip), %xmm2
	paddw	%xmm2, %xmm1
	movdqa	.LCPI0_1(%rip), %xmm3
	pmulhuw	%xmm3, %xmm1
	packuswb	%xmm1, %xmm1
	movq	%xmm1, (%rax)
	paddw	%xmm2, %xmm0
	pmulhuw	%xmm3, %xmm0
	packuswb	%xmm0, %xmm0
	movq	%xmm0, 8(%rax)
.LBB0_4:
	xorl	%eax, %eax
	retq
.Lfunc_end0:
	.size	sample_poolgen_pool_x86_sse4, .Lfunc_end0-sample_poolgen_pool_x86_sse4
	.cfi_endproc
	.section	.text.sample_poolgen_pool_x86_sse4_tasks,"ax",@progbits
	.globl	sample_poolgen_pool_x86_sse4_tasks
	.p2align	4
	.type	sample_poolgen_pool_x86_sse4_tasks,@function
sample_poolgen_pool_x86_sse4_tasks:
	.cfi_startproc
	endbr64
	movl	$1, (%rsi)
	xorl	%eax, %eax
	retq
.Lfunc_end1:
	.size	sample_poolgen_pool_x86_sse4_tasks, .Lfunc_end1-sample_poolgen_pool_x86_sse4_tasks
	.cfi_endproc
	.section	".note.GNU-stack","",@progbits
	.hidden	sample_poolgen_pool_x86_sse4
	.hidden	sample_poolgen_pool_x86_sse4_tasks
	.section	.note.gnu.property,"a",@note
	.p2align	3
	.long	4, 16, 5
	.asciz	"GNU"
	.long	0xc0000002, 4, 3, 0
