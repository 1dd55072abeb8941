	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	2147483647
.LCPI0_1:
	.long	1266679808
.LCPI0_2:
	.long	0x3f800000
.LCPI0_3:
	.long	1
.LCPI0_5:
	.long	0x3f000000
.LCPI0_6:
	.long	0xbf800000
.LCPI0_7:
	.long	0x40000000
	.section	.rodata.cst32,"aM",@progbits,32
	.p2align	5, 0x0
.LCPI0_4:
	.long	0x00000000
	.long	0x3f800000
	.long	0x40000000
	.long	0x40400000
	.long	0x40800000
	.long	0x40a00000
	.long	0x40c00000
	.long	0x40e00000
	.section	.text.sample_poolgen_code2,"ax",@progbits
	.globl	sample_poolgen_code2
	.p2align	4
	.type	sample_poolgen_code2,@function
sample_poolgen_code2:
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-32, %rsp
	subq	$224, %rsp
	movq	(%rdx), %rdx
	movq	8(%rdi), %rax
	movq	%rax, 40(%rsp)
	movq	%rdx, 48(%rsp)
	addl	$7, %edx
	movl	%edx, %eax
	sarl	$3, %eax
	cmpl	%r8d, %eax
	movl	%r8d, 20(%rsp)
	cmovll	%eax, %r8d
	movl	%ecx, 12(%rsp)
	movl	%r8d, 32(%rsp)
	cmpl	%r8d, %ecx
	jge	.LBB0_16
	movl	%edx, %ecx
	movq	16(%rdi), %rdx
	movq	%rdx, 72(%rsp)
	movq	(%rdi), %rdx
	xorl	%esi, %esi
	cmpl	$8, %ecx
	setb	%sil
	movl	%ecx, %edi
	sarl	$31, %edi
	leal	(%rax,%rsi), %r15d
	negl	%esi
	movl	%ecx, 16(%rsp)
	movl	%edi, %ecx
	notl	%ecx
	movl	%ecx, %r8d
	subl	%edi, %r8d
	movl	%r8d, 24(%rsp)
	orl	%eax, %esi
	movq	%rsi, 64(%rsp)
	xorl	%eax, %edi
	addl	%ecx, %edi
	movl	%edi, 28(%rsp)
	movl	16(%rsp), %ecx
	movq	%rdx, 88(%rsp)
	leaq	32(%rdx), %rax
	movq	%rax, 80(%rsp)
	movq	40(%rsp), %rax
	addq	$4, %rax
	movq	%rax, 56(%rsp)
	xorl	%r11d, %r11d
	vbroadcastss	.LCPI0_0(%rip), %xmm0
	vmovaps	%xmm0, 176(%rsp)
	vbroadcastss	.LCPI0_1(%rip), %xmm0
	vmovaps	%xmm0, 160(%rsp)
	vmovss	.LCPI0_2(%rip), %xmm2
	vbroadcastss	.LCPI0_3(%rip), %ymm3
	vxorps	%xmm9, %xmm9, %xmm9
	movl	$2, %eax
	vmovd	%eax, %xmm12
	movl	12(%rsp), %r9d
	jmp	.LBB0_2
.LBB0_3:
	vmovaps	%ymm14, %ymm15
	vmovaps	%ymm11, %ymm13
	.p2align	4
.LBB0_15:
	movl	36(%rsp), %r9d
	incl	%r9d
	vmovaps	%ymm15, %ymm14
	vmovaps	%ymm13, %ymm11
	cmpl	32(%rsp), %r9d
	movl	16(%rsp), %ecx
	je	.LBB0_16
.LBB0_2:
	movl	%r9d, %r14d
	sarl	$31, %r14d
	movl	%r9d, 36(%rsp)
	subl	%r14d, %r9d
	movl	%r9d, %eax
	cltd
	movq	64(%rsp), %rsi
	idivl	%esi
	movl	%r14d, %edi
	andl	28(%rsp), %edi
	addl	%edx, %edi
	cmpl	$8, %ecx
	cmovbl	%r11d, %edi
	movl	%edi, %eax
	cltd
	idivl	%esi
	movl	%edx, %esi
	cmpl	$8, %ecx
	cmovbl	%r11d, %esi
	movl	%r9d, %eax
	cltd
	idivl	%r15d
	andl	24(%rsp), %r14d
	addl	%eax, %r14d
	cmpl	$8, %ecx
	cmovbl	%r11d, %r14d
	leal	(,%rsi,8), %eax
	movl	%ecx, %r8d
	movq	48(%rsp), %rcx
	movl	%ecx, %edx
	subl	%eax, %edx
	testl	%edx, %edx
	movl	$0, %ecx
	cmovgl	%edx, %ecx
	cmpl	$8, %ecx
	movl	$8, %eax
	cmovgel	%eax, %ecx
	testl	%edx, %edx
	jle	.LBB0_3
	movl	%edi, %eax
	cltd
	idivl	%r15d
	cmpl	$8, %r8d
	jb	.LBB0_6
	testl	%eax, %eax
	jne	.LBB0_3
.LBB0_6:
	movslq	%esi, %rdi
	movslq	%r14d, %rax
	movl	%ecx, %edx
	leaq	(%rdi,%rdi,4), %rsi
	shlq	$8, %rdi
	addq	72(%rsp), %rdi
	shlq	$5, %rax
	addq	%rdi, %rax
	shlq	$5, %rsi
	addq	56(%rsp), %rsi
	jmp	.LBB0_7
	.p2align	4
.LBB0_13:
	vmovaps	%ymm9, 128(%rsp)
	vmovaps	%ymm9, 96(%rsp)
	vmulps	96(%rsp,%r10), %ymm10, %ymm0
	vfmadd132ps	96(%rsp,%rbx), %ymm0, %ymm8
	vpxor	%xmm15, %xmm15, %xmm15
	vaddps	%ymm15, %ymm8, %ymm0
	vxorps	%xmm13, %xmm13, %xmm13
.LBB0_14:
	vmovups	%ymm0, (%rax)
	addq	$32, %rax
	addq	$20, %rsi
	vmovaps	%ymm15, %ymm14
	vmovaps	%ymm13, %ymm11
	decq	%rdx
	je	.LBB0_15
.LBB0_7:
	movl	-4(%rsi), %ecx
	movl	%ecx, %r8d
	andl	$2147483647, %r8d
	cmpl	$1317011457, %r8d
	cmovael	%r11d, %ecx
	vmovd	%ecx, %xmm0
	vcvttss2si	%xmm0, %edi
	vcvttps2dq	%xmm0, %xmm0
	vcvtdq2ps	%xmm0, %xmm0
	vextractps	$0, %xmm0, %ecx
	andl	$2147483647, %ecx
	xorl	%r8d, %ecx
	vmovdqu	(%rsi), %xmm0
	vpand	176(%rsp), %xmm0, %xmm1
	vpcmpgtd	160(%rsp), %xmm1, %xmm1
	vmovmskps	%xmm1, %r8d
	orl	%edi, %r8d
	orl	%ecx, %r8d
	sete	%r9b
	vpshufd	$231, %xmm0, %xmm1
	vmovd	%r9d, %xmm4
	vpbroadcastb	%xmm4, %xmm8
	vpslld	$31, %xmm8, %xmm4
	vpsrad	$31, %xmm4, %xmm4
	vpand	%xmm1, %xmm4, %xmm1
	vpshufd	$226, %xmm0, %xmm0
	vpand	%xmm0, %xmm4, %xmm0
	vpshufd	$245, %xmm1, %xmm4
	vsubss	%xmm4, %xmm1, %xmm4
	vmaxss	%xmm2, %xmm4, %xmm4
	vpermps	%ymm1, %ymm3, %ymm1
	vbroadcastss	%xmm4, %ymm10
	vmovaps	.LCPI0_4(%rip), %ymm5
	vmulps	%ymm5, %ymm10, %ymm10
	vaddps	%ymm1, %ymm10, %ymm1
	vmovss	.LCPI0_5(%rip), %xmm10
	vmulss	%xmm4, %xmm10, %xmm4
	vbroadcastss	%xmm4, %ymm4
	vaddps	%ymm1, %ymm4, %ymm13
	vbroadcastss	.LCPI0_6(%rip), %ymm6
	vcmpleps	%ymm13, %ymm6, %ymm1
	vbroadcastss	.LCPI0_7(%rip), %ymm7
	vcmpleps	%ymm7, %ymm13, %ymm4
	vandps	%ymm4, %ymm1, %ymm1
	vextractf128	$1, %ymm1, %xmm4
	vpackssdw	%xmm4, %xmm1, %xmm1
	vpand	%xmm1, %xmm8, %xmm15
	vpshufd	$245, %xmm0, %xmm1
	vsubss	%xmm1, %xmm0, %xmm1
	vmaxss	%xmm2, %xmm1, %xmm1
	vpermps	%ymm0, %ymm3, %ymm0
	vbroadcastss	%xmm1, %ymm4
	vmulps	%ymm5, %ymm4, %ymm4
	vaddps	%ymm4, %ymm0, %ymm0
	vmulss	%xmm1, %xmm10, %xmm1
	vbroadcastss	%xmm1, %ymm1
	vaddps	%ymm0, %ymm1, %ymm0
	vcmpleps	%ymm0, %ymm6, %ymm1
	vcmpleps	%ymm7, %ymm0, %ymm4
	vandps	%ymm4, %ymm1, %ymm1
	vextractf128	$1, %ymm1, %xmm4
	vpackssdw	%xmm4, %xmm1, %xmm1
	vpand	%xmm1, %xmm8, %xmm1
	vpmovzxwd	%xmm1, %xmm4
	vpslld	$31, %xmm4, %xmm4
	vbroadcastss	.LCPI0_2(%rip), %ymm6
	vminps	%ymm6, %ymm0, %ymm0
	vmaxps	%ymm9, %ymm0, %ymm0
	vroundps	$1, %ymm0, %ymm8
	vcvttps2dq	%xmm8, %xmm10
	vxorps	%xmm5, %xmm5, %xmm5
	vpcmpgtd	%xmm5, %xmm10, %xmm5
	vpsrld	$31, %xmm5, %xmm5
	vblendvps	%xmm4, %xmm5, %xmm12, %xmm5
	vpsrld	$31, %xmm10, %xmm10
	vpandn	%xmm3, %xmm10, %xmm10
	vpcmpeqd	%xmm7, %xmm7, %xmm7
	vblendvps	%xmm4, %xmm10, %xmm7, %xmm4
	vmovd	%xmm5, %r10d
	vmovd	%xmm4, %r8d
	vmovd	%xmm1, %r13d
	vsubss	%xmm0, %xmm8, %xmm1
	vsubss	%xmm8, %xmm0, %xmm0
	vmovd	%xmm15, %ecx
	testl	%r8d, %r8d
	setns	%bl
	andb	%bl, %r13b
	vaddss	%xmm2, %xmm1, %xmm1
	vbroadcastss	%xmm1, %ymm10
	shll	$5, %r10d
	movslq	%r8d, %rbx
	shlq	$5, %rbx
	vbroadcastss	%xmm0, %ymm8
	testb	%cl, %cl
	je	.LBB0_9
	vminps	%ymm6, %ymm13, %ymm0
	vmaxps	%ymm9, %ymm0, %ymm13
	vroundps	$1, %ymm13, %ymm0
	vpslld	$31, %xmm15, %xmm1
	vcvttps2dq	%ymm0, %ymm4
	vpsrld	$31, %xmm4, %xmm5
	vpandn	%xmm3, %xmm5, %xmm5
	vblendvps	%xmm1, %xmm5, %xmm7, %xmm5
	vmovd	%xmm5, %ecx
	testl	%ecx, %ecx
	js	.LBB0_9
	vsubss	%xmm0, %xmm13, %xmm5
	vbroadcastss	%xmm5, %ymm15
	movl	%ecx, %ecx
	shlq	$6, %rcx
	testb	%r9b, %r9b
	cmovel	%r11d, %edi
	addl	%r14d, %edi
	movslq	%edi, %rdi
	vxorps	%xmm5, %xmm5, %xmm5
	vpcmpgtd	%xmm5, %xmm4, %xmm4
	vpsrld	$31, %xmm4, %xmm4
	vblendvps	%xmm1, %xmm4, %xmm12, %xmm1
	shlq	$7, %rdi
	vmovd	%xmm1, %r9d
	shll	$6, %r9d
	movq	80(%rsp), %r12
	addq	%rdi, %r12
	vsubss	%xmm13, %xmm0, %xmm0
	vaddss	%xmm2, %xmm0, %xmm0
	vbroadcastss	%xmm0, %ymm0
	addq	88(%rsp), %rdi
	vmulps	(%r9,%rdi), %ymm0, %ymm1
	vfmadd231ps	(%rcx,%rdi), %ymm15, %ymm1
	vaddps	%ymm1, %ymm9, %ymm13
	vmulps	(%r9,%r12), %ymm0, %ymm0
	vfmadd231ps	32(%rcx,%rdi), %ymm15, %ymm0
	vaddps	%ymm0, %ymm9, %ymm15
	testb	%r13b, %r13b
	je	.LBB0_23
	vmovaps	%ymm13, 96(%rsp)
	vmovaps	%ymm15, 128(%rsp)
	vmulps	96(%rsp,%r10), %ymm10, %ymm0
	vfmadd132ps	96(%rsp,%rbx), %ymm0, %ymm8
	vaddps	%ymm9, %ymm8, %ymm0
	jmp	.LBB0_14
	.p2align	4
.LBB0_9:
	testb	%r13b, %r13b
	jne	.LBB0_13
	vxorps	%xmm0, %xmm0, %xmm0
	vpxor	%xmm15, %xmm15, %xmm15
	vxorps	%xmm13, %xmm13, %xmm13
	testl	%r8d, %r8d
	jns	.LBB0_12
	vmovdqa	%ymm14, %ymm15
	vmovaps	%ymm11, %ymm13
.LBB0_12:
	vmovaps	%ymm13, 96(%rsp)
	vmovdqa	%ymm15, 128(%rsp)
	jmp	.LBB0_14
	.p2align	4
.LBB0_23:
	testl	%r8d, %r8d
	jns	.LBB0_25
	vmovaps	%ymm14, %ymm15
	vmovaps	%ymm11, %ymm13
.LBB0_25:
	vmovaps	%ymm13, 96(%rsp)
	vmovaps	%ymm15, 128(%rsp)
	vxorps	%xmm0, %xmm0, %xmm0
	jmp	.LBB0_14
.LBB0_16:
	cmpl	$0, 12(%rsp)
	setne	%al
	cmpl	$0, 20(%rsp)
	setle	%cl
	movq	48(%rsp), %rsi
	testl	%esi, %esi
	setle	%dl
	orb	%al, %cl
	orb	%dl, %cl
	jne	.LBB0_20
	andl	$2147483647, %esi
	shlq	$2, %rsi
	leaq	(%rsi,%rsi,4), %rcx
	xorl	%edx, %edx
	vpbroadcastd	.LCPI0_0(%rip), %xmm0
	vpbroadcastd	.LCPI0_1(%rip), %xmm1
	movl	$5, %esi
	xorl	%edi, %edi
	xorl	%eax, %eax
	movq	40(%rsp), %r11
	.p2align	4
.LBB0_18:
	movl	(%r11,%rdi), %r8d
	movl	%r8d, %r9d
	andl	$2147483647, %r9d
	cmpl	$1317011457, %r9d
	cmovael	%edx, %r8d
	movl	%eax, %r10d
	vmovd	%r8d, %xmm2
	vcvttss2si	%xmm2, %eax
	vcvttps2dq	%xmm2, %xmm2
	vcvtdq2ps	%xmm2, %xmm2
	vextractps	$0, %xmm2, %r8d
	andl	$2147483647, %r8d
	xorl	%r9d, %r8d
	vpand	4(%r11,%rdi), %xmm0, %xmm2
	vpcmpgtd	%xmm1, %xmm2, %xmm2
	xorl	%r9d, %r9d
	orl	%eax, %r8d
	setne	%r9b
	vtestps	%xmm2, %xmm2
	leal	(%r9,%r9,4), %eax
	cmovnel	%esi, %eax
	cmpl	%eax, %r10d
	cmoval	%r10d, %eax
	addq	$20, %rdi
	cmpq	%rdi, %rcx
	jne	.LBB0_18
	testl	%eax, %eax
	jne	.LBB0_21
.LBB0_20:
	xorl	%eax, %eax
.LBB0_21:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	sample_poolgen_code2, .Lfunc_end0-sample_poolgen_code2
	.section	.text.sample_poolgen_code2_tasks,"ax",@progbits
	.globl	sample_poolgen_code2_tasks
	.p2align	4
	.type	sample_poolgen_code2_tasks,@function
sample_poolgen_code2_tasks:
	movl	(%rdi), %eax
	addl	$7, %eax
	sarl	$3, %eax
	cmpl	$2, %eax
	movl	$1, %ecx
	cmovgel	%eax, %ecx
	movl	%ecx, (%rsi)
	xorl	%eax, %eax
	retq
.Lfunc_end1:
	.size	sample_poolgen_code2_tasks, .Lfunc_end1-sample_poolgen_code2_tasks
	.section	".note.GNU-stack","",@progbits
