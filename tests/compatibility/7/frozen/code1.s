	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	2147483647
.LCPI0_1:
	.long	1266679808
.LCPI0_2:
	.long	0x3f800000
.LCPI0_3:
	.long	0x3f000000
.LCPI0_5:
	.long	0xbf800000
.LCPI0_6:
	.long	0x40000000
.LCPI0_7:
	.long	2
.LCPI0_8:
	.long	1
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
	.section	.text.sample_poolgen_volume_x86_avx2,"ax",@progbits
	.globl	sample_poolgen_volume_x86_avx2
	.p2align	4
	.type	sample_poolgen_volume_x86_avx2,@function
sample_poolgen_volume_x86_avx2:
	.cfi_startproc
	endbr64
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq	%rsp, %rbp
	.cfi_def_cfa_register %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-32, %rsp
	subq	$1120, %rsp
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	movq	(%rdx), %rsi
	movq	8(%rdi), %r15
	leal	4(%rsi), %eax
	movl	%eax, %edx
	sarl	$31, %edx
	xorl	%edx, %eax
	movl	$3435973837, %r9d
	imulq	%rax, %r9
	shrq	$34, %r9
	movl	%edx, 20(%rsp)
	movl	%edx, %eax
	movq	%r9, 80(%rsp)
	xorl	%r9d, %eax
	cmpl	%r8d, %eax
	movl	%r8d, 88(%rsp)
	cmovll	%eax, %r8d
	movl	%ecx, 24(%rsp)
	movl	%r8d, 96(%rsp)
	cmpl	%r8d, %ecx
	jge	.LBB0_47
	movq	16(%rdi), %rcx
	movq	%rcx, 400(%rsp)
	movq	(%rdi), %rcx
	movq	%rcx, 384(%rsp)
	leaq	548(%rsp), %r13
	xorl	%edi, %edi
	movl	20(%rsp), %ecx
	movq	80(%rsp), %rdx
	cmpl	%edx, %ecx
	sete	%dil
	leal	(%rax,%rdi), %r8d
	movl	%r8d, 28(%rsp)
	negl	%edi
	movl	%ecx, %r8d
	notl	%r8d
	orl	%eax, %edi
	movq	%rdi, 376(%rsp)
	leal	(%rdx,%r8), %eax
	movl	%eax, 92(%rsp)
	subl	%ecx, %r8d
	movq	%r8, 368(%rsp)
	vbroadcastss	.LCPI0_0(%rip), %xmm0
	vmovaps	%xmm0, 816(%rsp)
	vbroadcastss	.LCPI0_1(%rip), %xmm0
	vmovaps	%xmm0, 800(%rsp)
	vxorps	%xmm10, %xmm10, %xmm10
	movl	24(%rsp), %ebx
	movq	%r15, 408(%rsp)
	movq	%rsi, 392(%rsp)
	jmp	.LBB0_2
	.p2align	4
.LBB0_46:
	movl	100(%rsp), %ebx
	incl	%ebx
	cmpl	96(%rsp), %ebx
	movq	392(%rsp), %rsi
	je	.LBB0_47
.LBB0_2:
	movl	%ebx, %ecx
	sarl	$31, %ecx
	movl	%ebx, 100(%rsp)
	subl	%ecx, %ebx
	movl	%ebx, %eax
	cltd
	movq	376(%rsp), %r9
	idivl	%r9d
	movl	%ecx, %r11d
	andl	92(%rsp), %r11d
	addl	%edx, %r11d
	movl	20(%rsp), %edi
	movq	80(%rsp), %r8
	cmpl	%r8d, %edi
	movl	$0, %r10d
	cmovel	%r10d, %r11d
	movl	%r11d, %eax
	cltd
	idivl	%r9d
	movl	%edx, %r9d
	cmpl	%r8d, %edi
	cmovel	%r10d, %r9d
	movl	%ebx, %eax
	cltd
	idivl	28(%rsp)
	andl	368(%rsp), %ecx
	addl	%eax, %ecx
	cmpl	%r8d, %edi
	cmovel	%r10d, %ecx
	leal	(%r9,%r9,4), %eax
	movl	%esi, %edx
	subl	%eax, %edx
	testl	%edx, %edx
	movl	$0, %esi
	cmovgl	%edx, %esi
	cmpl	$5, %esi
	movl	$5, %eax
	cmovgel	%eax, %esi
	testl	%edx, %edx
	jle	.LBB0_46
	movq	80(%rsp), %rax
	cmpl	%eax, 20(%rsp)
	sete	%dil
	movl	%r11d, %eax
	cltd
	idivl	28(%rsp)
	testl	%eax, %eax
	sete	%dl
	orb	%dil, %dl
	cmpb	$1, %dl
	jne	.LBB0_46
	movslq	%ecx, %r14
	movslq	%r9d, %rcx
	leaq	(%rcx,%rcx,4), %rax
	movq	%rax, 432(%rsp)
	addq	%r14, %rax
	movq	%rax, 424(%rsp)
	movzbl	%dl, %eax
	movl	%eax, 108(%rsp)
	movl	%esi, %eax
	movq	%rax, 416(%rsp)
	shlq	$5, %r14
	addq	384(%rsp), %r14
	xorl	%ecx, %ecx
	movq	%r14, 448(%rsp)
	jmp	.LBB0_5
	.p2align	4
.LBB0_45:
	movq	440(%rsp), %rcx
	incq	%rcx
	cmpq	416(%rsp), %rcx
	movq	408(%rsp), %r15
	je	.LBB0_46
.LBB0_5:
	movq	432(%rsp), %rax
	leaq	(%rax,%rcx), %rsi
	movq	424(%rsp), %rax
	movq	%rcx, 440(%rsp)
	addq	%rax, %rcx
	leaq	(%rsi,%rsi,8), %rdx
	leaq	(%rdx,%rdx,2), %rdx
	addq	%rsi, %rdx
	movl	(%r15,%rdx), %edi
	movl	4(%r15,%rdx), %esi
	movl	%edi, %r8d
	andl	$2147483647, %r8d
	xorl	%r12d, %r12d
	cmpl	$1317011457, %r8d
	cmovael	%r12d, %edi
	vmovd	%edi, %xmm0
	vcvttss2si	%xmm0, %edi
	vcvttps2dq	%xmm0, %xmm0
	vcvtdq2ps	%xmm0, %xmm0
	vextractps	$0, %xmm0, %r9d
	andl	$2147483647, %r9d
	cmpl	%r9d, %r8d
	sete	%r9b
	testl	%edi, %edi
	sete	%r10b
	vmovq	8(%r15,%rdx), %xmm0
	vmovq	20(%r15,%rdx), %xmm1
	vpunpckldq	%xmm1, %xmm0, %xmm0
	vpshufd	$78, %xmm0, %xmm0
	vpand	816(%rsp), %xmm0, %xmm0
	vpcmpgtd	800(%rsp), %xmm0, %xmm0
	movl	%esi, %edi
	andl	$2147483647, %edi
	cmpl	$1266679809, %edi
	setb	%r11b
	movl	16(%r15,%rdx), %edi
	movl	%edi, %r8d
	andl	$2147483647, %r8d
	cmpl	$1266679809, %r8d
	setb	%r8b
	vtestps	%xmm0, %xmm0
	sete	%bl
	andb	%r11b, %bl
	andb	%r10b, %r8b
	andb	%bl, %r8b
	andb	%r9b, %r8b
	testb	%r8b, %r8b
	jne	.LBB0_6
	vpxor	%xmm0, %xmm0, %xmm0
	jmp	.LBB0_8
	.p2align	4
.LBB0_6:
	vmovd	%esi, %xmm0
.LBB0_8:
	vmovdqa	%xmm0, 240(%rsp)
	vpshufd	$236, 12(%r15,%rdx), %xmm3
	vmovd	%r8d, %xmm0
	vpbroadcastb	%xmm0, %xmm0
	vpslld	$31, %xmm0, %xmm4
	vpsrad	$31, %xmm4, %xmm4
	vpand	%xmm3, %xmm4, %xmm3
	vpshufd	$236, 8(%r15,%rdx), %xmm5
	vpand	%xmm5, %xmm4, %xmm7
	jne	.LBB0_9
	vpxor	%xmm1, %xmm1, %xmm1
	vmovd	%xmm1, 72(%rsp)
	jmp	.LBB0_11
	.p2align	4
.LBB0_9:
	movl	%edi, 72(%rsp)
.LBB0_11:
	vpshufd	$245, %xmm3, %xmm4
	vsubss	%xmm3, %xmm4, %xmm4
	vmovss	.LCPI0_2(%rip), %xmm5
	vmaxss	%xmm5, %xmm4, %xmm4
	vmovss	.LCPI0_3(%rip), %xmm15
	vmulss	%xmm4, %xmm15, %xmm4
	vbroadcastss	%xmm3, %ymm3
	vbroadcastss	%xmm4, %ymm5
	vmovaps	.LCPI0_4(%rip), %ymm14
	vmulps	%ymm5, %ymm14, %ymm5
	vaddps	%ymm5, %ymm3, %ymm3
	vmulss	%xmm4, %xmm15, %xmm4
	vbroadcastss	%xmm4, %ymm4
	vaddps	%ymm3, %ymm4, %ymm4
	vbroadcastss	.LCPI0_5(%rip), %ymm13
	vcmpleps	%ymm4, %ymm13, %ymm3
	vbroadcastss	.LCPI0_6(%rip), %ymm2
	vcmpleps	%ymm2, %ymm4, %ymm5
	vandps	%ymm5, %ymm3, %ymm3
	vextractf128	$1, %ymm3, %xmm5
	vpackssdw	%xmm5, %xmm3, %xmm3
	vpand	%xmm3, %xmm0, %xmm3
	vpmovzxwd	%xmm3, %ymm1
	vmovdqa	%ymm1, 672(%rsp)
	vbroadcastss	.LCPI0_2(%rip), %ymm5
	vminps	%ymm5, %ymm4, %ymm4
	vpxor	%xmm3, %xmm3, %xmm3
	vmaxps	%ymm3, %ymm4, %ymm8
	vroundps	$1, %ymm8, %ymm9
	vpslld	$31, %ymm1, %ymm6
	vcvttps2dq	%ymm9, %ymm4
	vpcmpgtd	%ymm3, %ymm4, %ymm5
	vpsrld	$31, %ymm5, %ymm11
	vbroadcastss	.LCPI0_7(%rip), %ymm5
	vblendvps	%ymm6, %ymm11, %ymm5, %ymm11
	vpsrld	$31, %ymm4, %ymm12
	vpbroadcastd	.LCPI0_8(%rip), %ymm4
	vpandn	%ymm4, %ymm12, %ymm12
	vpcmpeqd	%ymm1, %ymm1, %ymm1
	vblendvps	%ymm6, %ymm12, %ymm1, %ymm6
	vmovaps	%ymm6, 832(%rsp)
	vsubps	%ymm8, %ymm9, %ymm6
	vmovaps	%ymm6, 640(%rsp)
	vsubps	%ymm9, %ymm8, %ymm8
	vmovaps	%ymm8, 1056(%rsp)
	vpshufd	$245, %xmm7, %xmm8
	vsubss	%xmm7, %xmm8, %xmm8
	vmovss	.LCPI0_2(%rip), %xmm6
	vmaxss	%xmm6, %xmm8, %xmm8
	vbroadcastss	%xmm7, %ymm7
	vbroadcastss	%xmm8, %ymm9
	vmulps	%ymm14, %ymm9, %ymm9
	vaddps	%ymm7, %ymm9, %ymm7
	vmulss	%xmm15, %xmm8, %xmm8
	vbroadcastss	%xmm8, %ymm8
	vaddps	%ymm7, %ymm8, %ymm7
	vcmpleps	%ymm7, %ymm13, %ymm8
	vcmpleps	%ymm2, %ymm7, %ymm9
	vandps	%ymm9, %ymm8, %ymm8
	vextractf128	$1, %ymm8, %xmm9
	vpackssdw	%xmm9, %xmm8, %xmm8
	vpand	%xmm0, %xmm8, %xmm12
	vpmovzxwd	%xmm12, %ymm13
	vbroadcastss	.LCPI0_2(%rip), %ymm2
	vminps	%ymm2, %ymm7, %ymm7
	vmaxps	%ymm3, %ymm7, %ymm8
	vroundps	$1, %ymm8, %ymm9
	vpslld	$31, %ymm13, %ymm7
	vcvttps2dq	%ymm9, %ymm13
	vpcmpgtd	%ymm3, %ymm13, %ymm14
	vpsrld	$31, %ymm14, %ymm14
	vblendvps	%ymm7, %ymm14, %ymm5, %ymm14
	vmovaps	%ymm14, 864(%rsp)
	vpsrld	$31, %ymm13, %ymm13
	vpandn	%ymm4, %ymm13, %ymm13
	vblendvps	%ymm7, %ymm13, %ymm1, %ymm7
	vmovss	72(%rsp), %xmm1
	vmovaps	240(%rsp), %xmm2
	vsubss	%xmm2, %xmm1, %xmm1
	vmaxss	%xmm6, %xmm1, %xmm1
	vbroadcastss	%xmm2, %ymm2
	vbroadcastss	%xmm1, %ymm13
	vmulps	.LCPI0_4(%rip), %ymm13, %ymm13
	vaddps	%ymm2, %ymm13, %ymm2
	vmulss	%xmm1, %xmm15, %xmm1
	vbroadcastss	%xmm1, %ymm1
	vaddps	%ymm2, %ymm1, %ymm1
	vbroadcastss	.LCPI0_5(%rip), %ymm2
	vcmpleps	%ymm1, %ymm2, %ymm2
	vbroadcastss	.LCPI0_6(%rip), %ymm6
	vcmpleps	%ymm6, %ymm1, %ymm13
	vandps	%ymm2, %ymm13, %ymm2
	vextractf128	$1, %ymm2, %xmm13
	vpackssdw	%xmm13, %xmm2, %xmm2
	vpand	%xmm2, %xmm0, %xmm0
	vpmovzxwd	%xmm0, %ymm2
	vpslld	$31, %ymm2, %ymm2
	vbroadcastss	.LCPI0_2(%rip), %ymm6
	vminps	%ymm6, %ymm1, %ymm1
	vmaxps	%ymm3, %ymm1, %ymm1
	vroundps	$1, %ymm1, %ymm13
	vcvttps2dq	%ymm13, %ymm14
	vpcmpgtd	%ymm3, %ymm14, %ymm15
	vpsrld	$31, %ymm15, %ymm15
	vblendvps	%ymm2, %ymm15, %ymm5, %ymm15
	vmovd	%xmm12, %esi
	vaddps	640(%rsp), %ymm6, %ymm3
	vmovaps	%ymm6, %ymm12
	vmovaps	%ymm3, 1024(%rsp)
	vpand	672(%rsp), %ymm4, %ymm3
	vmovdqa	%ymm3, 992(%rsp)
	vpsrld	$31, %ymm14, %ymm3
	vpandn	%ymm4, %ymm3, %ymm3
	vmovdqa	832(%rsp), %ymm14
	vpsrld	$31, %ymm14, %ymm4
	vmovdqa	%ymm4, 960(%rsp)
	vmovd	%xmm7, %ebx
	movl	%ebx, %edx
	shrl	$31, %edx
	testl	%ebx, %ebx
	setns	%al
	andb	%sil, %al
	movb	%al, 19(%rsp)
	movl	%esi, %eax
	andl	$1, %eax
	cmpl	%eax, %edx
	cmoval	%edx, %eax
	movq	%rax, 480(%rsp)
	vpcmpeqd	%ymm4, %ymm4, %ymm4
	vblendvps	%ymm2, %ymm3, %ymm4, %ymm5
	vsubps	%ymm1, %ymm13, %ymm2
	vsubps	%ymm13, %ymm1, %ymm6
	vpsubd	%ymm4, %ymm14, %ymm1
	vmovdqa	%ymm1, 928(%rsp)
	vpsubd	%ymm4, %ymm7, %ymm1
	vpcmpeqd	%ymm3, %ymm3, %ymm3
	vmovdqa	%ymm1, 896(%rsp)
	vaddps	%ymm2, %ymm12, %ymm7
	vmovd	%xmm0, %eax
	vsubss	%xmm8, %xmm9, %xmm0
	vsubss	%xmm9, %xmm8, %xmm8
	vpsubd	%ymm3, %ymm5, %ymm9
	vmovd	%xmm5, %esi
	testl	%esi, %esi
	setns	%dil
	andb	%dil, %al
	movl	%eax, 672(%rsp)
	movq	400(%rsp), %rax
	leaq	(%rax,%rcx,8), %rax
	movq	%rax, 240(%rsp)
	vmovdqa	864(%rsp), %ymm1
	vmovdqa	%ymm1, %ymm3
	vmovd	%xmm1, %eax
	vaddss	.LCPI0_2(%rip), %xmm0, %xmm13
	movl	%ebx, %ecx
	notl	%ecx
	addl	%eax, %ecx
	movslq	%ecx, %rcx
	movq	%rcx, 464(%rsp)
	movl	%eax, %ecx
	subl	%ebx, %ecx
	movl	%ecx, 640(%rsp)
	vmovd	%xmm9, %r15d
	movl	%r15d, %ecx
	sarl	$31, %ecx
	andnl	%r15d, %ecx, %ecx
	movl	%ecx, 116(%rsp)
	xorl	%ecx, %ecx
	testl	%r15d, %r15d
	setg	%cl
	movl	%ecx, 112(%rsp)
	movslq	%esi, %rcx
	movq	%rcx, 504(%rsp)
	leal	(,%rdx,4), %ecx
	movq	%rcx, 456(%rsp)
	movq	%rax, 472(%rsp)
	decl	%eax
	movl	%eax, 104(%rsp)
	vmovd	%xmm15, %eax
	movq	%rax, 496(%rsp)
	movq	%rbx, 488(%rsp)
	movl	%r15d, 120(%rsp)
	jmp	.LBB0_12
	.p2align	4
.LBB0_44:
	movl	$0, 32(%rsp)
	movl	124(%rsp), %r12d
	incl	%r12d
	cmpl	108(%rsp), %r12d
	je	.LBB0_45
.LBB0_12:
	movl	%r12d, 124(%rsp)
	vmovaps	%ymm11, 544(%rsp)
	vmovaps	832(%rsp), %ymm0
	vmovaps	%ymm0, 576(%rsp)
	vmovaps	1024(%rsp), %ymm0
	vmovaps	%ymm0, 704(%rsp)
	vmovaps	1056(%rsp), %ymm0
	vmovaps	%ymm0, 736(%rsp)
	vmovaps	960(%rsp), %ymm0
	vmovaps	%ymm0, 256(%rsp)
	vmovaps	992(%rsp), %ymm0
	vmovaps	%ymm0, 288(%rsp)
	vmovaps	%ymm11, 192(%rsp)
	vmovaps	928(%rsp), %ymm0
	vmovaps	%ymm0, 320(%rsp)
	xorl	%ecx, %ecx
	.p2align	4
.LBB0_13:
	movslq	256(%rsp,%rcx,4), %rdx
	leaq	(%rsp,%rdx,8), %rsi
	addq	$192, %rsi
	movl	$0, (%rsi,%rcx,4)
	leaq	320(%rsp,%rdx,8), %rsi
	movl	$-1, (%rsi,%rcx,4)
	leaq	(%rsp,%rdx,8), %rdx
	addq	$32, %rdx
	movl	$-1, (%rdx,%rcx,4)
	incq	%rcx
	cmpq	$2, %rcx
	jne	.LBB0_13
	xorl	%ecx, %ecx
	leaq	544(%rsp), %r8
	leaq	576(%rsp), %r9
	leaq	256(%rsp), %r12
	leaq	288(%rsp), %r11
	leaq	192(%rsp), %r14
	leaq	320(%rsp), %rbx
	leaq	32(%rsp), %r15
	leaq	200(%rsp), %rdx
	leaq	328(%rsp), %rsi
	leaq	40(%rsp), %rdi
	jmp	.LBB0_15
	.p2align	4
.LBB0_18:
	movq	%r13, %r8
	leaq	580(%rsp), %r9
	leaq	260(%rsp), %r12
	leaq	292(%rsp), %r11
	leaq	196(%rsp), %r14
	leaq	324(%rsp), %rbx
	leaq	36(%rsp), %r15
	leaq	204(%rsp), %rdx
	leaq	332(%rsp), %rsi
	leaq	44(%rsp), %rdi
	testb	$1, %cl
	movb	$1, %cl
	jne	.LBB0_19
.LBB0_15:
	cmpl	$0, (%r12)
	jg	.LBB0_18
	cmpl	$0, (%r11)
	jle	.LBB0_18
	movl	(%r9), %r9d
	movl	(%r8), %r8d
	movl	(%r15), %r10d
	movl	(%r14), %r11d
	addl	%r9d, %r11d
	leal	-1(%r8), %r14d
	cmpl	%r8d, (%rbx)
	movl	%r14d, %ebx
	cmovlel	%r10d, %ebx
	cmpl	%r10d, %r8d
	cmovgl	%r14d, %ebx
	cmpl	%r9d, %r10d
	cmovgl	%r14d, %ebx
	subl	%ebx, %r11d
	movl	%r11d, (%rdx)
	movl	%r8d, (%rsi)
	movl	%r9d, (%rdi)
	jmp	.LBB0_18
	.p2align	4
.LBB0_19:
	xorl	%eax, %eax
	leaq	544(%rsp), %rsi
	leaq	576(%rsp), %r8
	leaq	704(%rsp), %rdx
	leaq	736(%rsp), %r9
	leaq	256(%rsp), %r14
	leaq	288(%rsp), %rdi
	leaq	192(%rsp), %r11
	xorl	%ebx, %ebx
	jmp	.LBB0_20
	.p2align	4
.LBB0_22:
	movl	$1, %ebx
	leaq	548(%rsp), %r13
	movq	%r13, %rsi
	leaq	580(%rsp), %r8
	leaq	708(%rsp), %rdx
	leaq	740(%rsp), %r9
	leaq	260(%rsp), %r14
	leaq	292(%rsp), %rdi
	leaq	196(%rsp), %r11
	testb	$1, 72(%rsp)
	movb	$1, %al
	jne	.LBB0_23
.LBB0_20:
	movq	%rax, 72(%rsp)
	cmpl	$0, (%r14)
	jg	.LBB0_22
	cmpl	$0, (%rdi)
	jle	.LBB0_22
	leaq	324(%rsp), %rax
	leaq	(%rax,%rbx,4), %rdi
	addq	$-12, %rdi
	leaq	760(%rsp), %rax
	leaq	(%rax,%rbx,4), %r12
	movl	(%rsi), %r13d
	movl	(%r8), %r8d
	movslq	8(%r11), %rax
	movl	%r8d, %ecx
	subl	%r13d, %ecx
	movslq	%ecx, %rbx
	movl	%r13d, %r14d
	subl	%r8d, %r14d
	movl	(%r11), %esi
	vmovss	(%rdx), %xmm0
	vmovss	(%r9), %xmm14
	movb	$1, %r9b
	xorl	%edx, %edx
	jmp	.LBB0_52
	.p2align	4
.LBB0_60:
	vaddss	%xmm1, %xmm12, %xmm1
	vmovss	%xmm1, (%r12,%r11,8)
	movl	$0, %r9d
	testb	$1, %dl
	movb	$1, %dl
	jne	.LBB0_22
.LBB0_52:
	vmovaps	%xmm0, %xmm12
	testb	$1, %r9b
	movl	%r8d, %r11d
	cmovnel	%r13d, %r11d
	movl	$0, %ecx
	cmovneq	%rbx, %rcx
	movl	$0, %r10d
	cmovnel	%r14d, %r10d
	jne	.LBB0_54
	vmovaps	%xmm14, %xmm12
.LBB0_54:
	movq	%rax, %r15
	subq	%rcx, %r15
	movl	%r11d, (%rdi,%r15,8)
	addl	%eax, %r10d
	movslq	%r10d, %r11
	vmovd	(%r12,%r11,8), %xmm2
	vpxor	%xmm1, %xmm1, %xmm1
	cmpl	%r11d, %esi
	jge	.LBB0_55
	vmovdqa	%xmm1, %xmm4
	cmpl	%r8d, %r13d
	je	.LBB0_57
.LBB0_58:
	testb	$1, %r9b
	jne	.LBB0_60
	jmp	.LBB0_59
	.p2align	4
.LBB0_55:
	vmovdqa	%xmm2, %xmm1
	vmovdqa	%xmm1, %xmm4
	cmpl	%r8d, %r13d
	jne	.LBB0_58
.LBB0_57:
	vmovdqa	%xmm2, %xmm4
	testb	$1, %r9b
	jne	.LBB0_60
.LBB0_59:
	vmovdqa	%xmm4, %xmm1
	jmp	.LBB0_60
	.p2align	4
.LBB0_23:
	vmovdqa	%ymm3, 608(%rsp)
	vmovaps	896(%rsp), %ymm0
	vmovaps	%ymm0, 512(%rsp)
	movq	456(%rsp), %rax
	movl	$0, 32(%rsp,%rax)
	movl	$-1, 608(%rsp,%rax)
	movl	$-1, 512(%rsp,%rax)
	cmpb	$0, 19(%rsp)
	leaq	516(%rsp), %r10
	movl	$2, %r11d
	movq	448(%rsp), %r14
	movq	488(%rsp), %rbx
	movq	472(%rsp), %r15
	movq	464(%rsp), %r12
	je	.LBB0_34
	movl	512(%rsp), %edx
	cmpl	%r15d, 608(%rsp)
	movl	104(%rsp), %eax
	movl	%eax, %esi
	cmovlel	%edx, %esi
	movl	32(%rsp), %ecx
	cmpl	%edx, %r15d
	cmovgl	%eax, %esi
	leal	(%rcx,%rbx), %edi
	cmpl	%ebx, %edx
	cmovgl	%eax, %esi
	subl	%esi, %edi
	movl	%edi, 36(%rsp)
	movl	%r15d, 612(%rsp)
	movl	%ebx, 516(%rsp)
	movslq	%edi, %rdx
	leaq	(%rsp,%rdx,4), %r8
	addq	$608, %r8
	movb	$1, %dl
	xorl	%esi, %esi
	jmp	.LBB0_25
	.p2align	4
.LBB0_33:
	vaddss	%xmm0, %xmm1, %xmm0
	vmovss	%xmm0, 124(%rsp,%r9,4)
	movl	$0, %edx
	testb	$1, %sil
	movb	$1, %sil
	jne	.LBB0_34
.LBB0_25:
	andb	$1, %dl
	cmpb	$1, %dl
	movl	$0, %eax
	sbbq	%rax, %rax
	orq	%r12, %rax
	vmovaps	%xmm13, %xmm0
	testb	%dl, %dl
	movl	%ebx, %r9d
	cmovnel	%r15d, %r9d
	movl	%r9d, (%r8,%rax,4)
	movl	$0, %r9d
	cmovnel	640(%rsp), %r9d
	jne	.LBB0_27
	vmovaps	%xmm8, %xmm0
.LBB0_27:
	addl	%edi, %r9d
	movslq	%r9d, %r9
	vmovd	124(%rsp,%r9,4), %xmm4
	vpxor	%xmm1, %xmm1, %xmm1
	cmpl	%r9d, %ecx
	jge	.LBB0_28
	vmovdqa	%xmm1, %xmm2
	cmpl	%ebx, %r15d
	je	.LBB0_30
.LBB0_31:
	testb	%dl, %dl
	jne	.LBB0_33
	jmp	.LBB0_32
	.p2align	4
.LBB0_28:
	vmovdqa	%xmm4, %xmm1
	vmovdqa	%xmm1, %xmm2
	cmpl	%ebx, %r15d
	jne	.LBB0_31
.LBB0_30:
	vmovdqa	%xmm4, %xmm2
	testb	%dl, %dl
	jne	.LBB0_33
.LBB0_32:
	vmovdqa	%xmm2, %xmm1
	jmp	.LBB0_33
	.p2align	4
.LBB0_34:
	movq	480(%rsp), %rax
	movl	32(%rsp,%rax,4), %ecx
	xorl	%edx, %edx
	.p2align	4
.LBB0_35:
	movl	256(%rsp,%rdx,4), %esi
	movl	288(%rsp,%rdx,4), %edi
	cmpl	%edi, %esi
	cmovgl	%esi, %edi
	movslq	%edi, %rsi
	leaq	(%rsp,%rsi,8), %rsi
	addq	$192, %rsi
	movl	(%rsi,%rdx,4), %esi
	movl	%esi, 512(%rsp,%rdx,4)
	incq	%rdx
	cmpq	$2, %rdx
	jne	.LBB0_35
	vmovaps	%ymm15, 544(%rsp)
	vmovaps	%ymm5, 576(%rsp)
	vmovaps	%ymm7, 704(%rsp)
	vmovaps	%ymm6, 736(%rsp)
	vmovaps	%ymm15, 256(%rsp)
	vmovdqa	%ymm9, 288(%rsp)
	movl	116(%rsp), %eax
	movl	%eax, 192(%rsp)
	movl	$0, 256(%rsp)
	movl	112(%rsp), %eax
	movl	%eax, 288(%rsp)
	xorl	%r12d, %r12d
	leaq	512(%rsp), %rdx
	xorl	%edi, %edi
	movl	120(%rsp), %r15d
	jmp	.LBB0_37
	.p2align	4
.LBB0_43:
	movq	240(%rsp), %rax
	vmovss	%xmm0, (%rax,%rdi,4)
	movl	$1, %edi
	movq	%r10, %rdx
	testb	$1, %r12b
	movb	$1, %r12b
	jne	.LBB0_44
.LBB0_37:
	movl	(%rdx), %edx
	vxorps	%xmm12, %xmm12, %xmm12
	testl	%edx, %edx
	jle	.LBB0_39
	testl	%ecx, %ecx
	jle	.LBB0_39
	cmpl	$2, %edx
	cmovgel	%r11d, %edx
	xorl	%esi, %esi
	.p2align	4
.LBB0_62:
	leaq	(,%rdi,4), %rax
	leaq	(%rax,%rsi,8), %rax
	movslq	320(%rsp,%rax), %r8
	shlq	$4, %r8
	addq	%r14, %r8
	vmovss	768(%rsp,%rax), %xmm0
	xorl	%r9d, %r9d
	.p2align	4
.LBB0_63:
	movslq	608(%rsp,%r9,4), %rax
	vmovsd	(%r8,%rax,8), %xmm1
	vmulss	128(%rsp,%r9,4), %xmm0, %xmm2
	vbroadcastss	%xmm2, %xmm2
	vfmadd231ps	%xmm2, %xmm1, %xmm12
	incq	%r9
	cmpq	%r9, %rcx
	jne	.LBB0_63
	incq	%rsi
	cmpq	%rdx, %rsi
	jne	.LBB0_62
.LBB0_39:
	testl	%r15d, %r15d
	jle	.LBB0_41
	vmovlps	%xmm12, 160(%rsp)
.LBB0_41:
	vxorps	%xmm0, %xmm0, %xmm0
	cmpb	$0, 672(%rsp)
	je	.LBB0_43
	movq	496(%rsp), %rax
	vmulss	160(%rsp,%rax,4), %xmm7, %xmm0
	movq	504(%rsp), %rax
	vfmadd231ss	160(%rsp,%rax,4), %xmm6, %xmm0
	vaddss	%xmm0, %xmm10, %xmm0
	jmp	.LBB0_43
.LBB0_47:
	cmpl	$0, 24(%rsp)
	setne	%cl
	cmpl	$0, 88(%rsp)
	setle	%dl
	testl	%esi, %esi
	movq	%rsi, %rdi
	setle	%sil
	xorl	%eax, %eax
	orb	%cl, %dl
	orb	%sil, %dl
	jne	.LBB0_50
	andl	$2147483647, %edi
	leaq	(%rdi,%rdi,8), %rax
	leaq	(%rax,%rax,2), %rcx
	addq	%rdi, %rcx
	addq	$16, %r15
	xorl	%edx, %edx
	vpbroadcastd	.LCPI0_0(%rip), %xmm0
	movl	$2147483647, %esi
	movl	$5, %edi
	vpbroadcastd	.LCPI0_1(%rip), %xmm1
	xorl	%r8d, %r8d
	xorl	%r9d, %r9d
	.p2align	4
.LBB0_49:
	movl	-16(%r15,%r8), %eax
	movl	%eax, %r10d
	andl	$2147483647, %r10d
	cmpl	$1317011457, %r10d
	cmovael	%edx, %eax
	vmovd	%eax, %xmm2
	vcvttss2si	%xmm2, %eax
	vcvttps2dq	%xmm2, %xmm2
	vcvtdq2ps	%xmm2, %xmm2
	vextractps	$0, %xmm2, %r11d
	andl	$2147483647, %r11d
	vpshufd	$244, -8(%r15,%r8), %xmm2
	vpinsrd	$3, 8(%r15,%r8), %xmm2, %xmm2
	xorl	%r10d, %r11d
	movl	-12(%r15,%r8), %r10d
	andl	%esi, %r10d
	movl	(%r15,%r8), %ebx
	andl	%esi, %ebx
	xorl	%r14d, %r14d
	orl	%eax, %r11d
	setne	%r14b
	cmpl	$1266679809, %ebx
	leal	(%r14,%r14,4), %eax
	cmovael	%edi, %eax
	vpand	%xmm0, %xmm2, %xmm2
	cmpl	$1266679809, %r10d
	cmovael	%edi, %eax
	vpcmpgtd	%xmm1, %xmm2, %xmm2
	vtestps	%xmm2, %xmm2
	cmovnel	%edi, %eax
	cmpl	%eax, %r9d
	cmoval	%r9d, %eax
	addq	$28, %r8
	movl	%eax, %r9d
	cmpq	%r8, %rcx
	jne	.LBB0_49
.LBB0_50:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	.cfi_def_cfa %rsp, 8
	vzeroupper
	retq
.Lfunc_end0:
	.size	sample_poolgen_volume_x86_avx2, .Lfunc_end0-sample_poolgen_volume_x86_avx2
	.cfi_endproc
	.section	.text.sample_poolgen_volume_x86_avx2_tasks,"ax",@progbits
	.globl	sample_poolgen_volume_x86_avx2_tasks
	.p2align	4
	.type	sample_poolgen_volume_x86_avx2_tasks,@function
sample_poolgen_volume_x86_avx2_tasks:
	.cfi_startproc
	endbr64
	movl	(%rdi), %eax
	addl	$4, %eax
	movl	%eax, %ecx
	sarl	$31, %ecx
	xorl	%ecx, %eax
	movl	$3435973837, %edx
	imulq	%rax, %rdx
	shrq	$34, %rdx
	xorl	%ecx, %edx
	cmpl	$2, %edx
	movl	$1, %eax
	cmovgel	%edx, %eax
	movl	%eax, (%rsi)
	xorl	%eax, %eax
	retq
.Lfunc_end1:
	.size	sample_poolgen_volume_x86_avx2_tasks, .Lfunc_end1-sample_poolgen_volume_x86_avx2_tasks
	.cfi_endproc
	.section	".note.GNU-stack","",@progbits
	.hidden	sample_poolgen_volume_x86_avx2
	.hidden	sample_poolgen_volume_x86_avx2_tasks
	.section	.note.gnu.property,"a",@note
	.p2align	3
	.long	4, 16, 5
	.asciz	"GNU"
	.long	0xc0000002, 4, 3, 0
