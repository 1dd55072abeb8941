	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	2147483647
.LCPI0_1:
	.long	1266679808
.LCPI0_2:
	.long	0xbf000000
.LCPI0_4:
	.long	0x3f000000
.LCPI0_5:
	.long	0xbf800000
.LCPI0_6:
	.long	0x40000000
.LCPI0_7:
	.long	0x3f800000
.LCPI0_8:
	.long	1
	.section	.rodata.cst32,"aM",@progbits,32
	.p2align	5, 0x0
.LCPI0_3:
	.long	0x00000000
	.long	0x3f800000
	.long	0x40000000
	.long	0x40400000
	.long	0x40800000
	.long	0x40a00000
	.long	0x40c00000
	.long	0x40e00000
	.section	.text.python_poolgen_roi_align1_x86_avx2,"ax",@progbits
	.globl	python_poolgen_roi_align1_x86_avx2
	.p2align	4
	.type	python_poolgen_roi_align1_x86_avx2,@function
python_poolgen_roi_align1_x86_avx2:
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
	subq	$160, %rsp
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	movq	(%rdx), %r10
	movq	8(%rdi), %rax
	movq	%rax, 48(%rsp)
	leal	7(%r10), %edx
	movl	%edx, %eax
	sarl	$3, %eax
	cmpl	%r8d, %eax
	movl	%r8d, 20(%rsp)
	movl	%r8d, %esi
	cmovll	%eax, %esi
	movl	%ecx, 12(%rsp)
	movl	%esi, 36(%rsp)
	cmpl	%esi, %ecx
	jge	.LBB0_35
	movl	%edx, %r8d
	movq	16(%rdi), %rcx
	movq	%rcx, 72(%rsp)
	movq	(%rdi), %rcx
	movq	%rcx, 88(%rsp)
	xorl	%edx, %edx
	cmpl	$8, %r8d
	setb	%dl
	movl	%r8d, %esi
	sarl	$31, %esi
	leal	(%rax,%rdx), %ecx
	movl	%ecx, 28(%rsp)
	negl	%edx
	movl	%esi, %ecx
	notl	%ecx
	movl	%ecx, %edi
	subl	%esi, %edi
	movl	%edi, 24(%rsp)
	orl	%eax, %edx
	movq	%rdx, 64(%rsp)
	xorl	%eax, %esi
	addl	%ecx, %esi
	movl	%esi, 32(%rsp)
	movq	48(%rsp), %rax
	addq	$24, %rax
	movq	%rax, 56(%rsp)
	xorl	%r11d, %r11d
	vbroadcastss	.LCPI0_0(%rip), %xmm0
	vmovaps	%xmm0, 112(%rsp)
	vbroadcastss	.LCPI0_1(%rip), %xmm0
	vmovaps	%xmm0, 96(%rsp)
	vbroadcastss	.LCPI0_7(%rip), %ymm6
	vxorps	%xmm5, %xmm5, %xmm5
	movl	12(%rsp), %r9d
	movq	%r10, 80(%rsp)
	movl	%r8d, 40(%rsp)
	jmp	.LBB0_4
.LBB0_2:
	vmovaps	%xmm14, %xmm0
	.p2align	4
.LBB0_3:
	movl	44(%rsp), %r9d
	incl	%r9d
	vmovaps	%xmm0, %xmm14
	cmpl	36(%rsp), %r9d
	movq	80(%rsp), %r10
	movl	40(%rsp), %r8d
	je	.LBB0_35
.LBB0_4:
	movl	%r9d, %ebx
	sarl	$31, %ebx
	movl	%r9d, 44(%rsp)
	subl	%ebx, %r9d
	movl	%r9d, %eax
	cltd
	movq	64(%rsp), %rcx
	idivl	%ecx
	movl	%ebx, %edi
	andl	32(%rsp), %edi
	addl	%edx, %edi
	cmpl	$8, %r8d
	cmovbl	%r11d, %edi
	movl	%edi, %eax
	cltd
	idivl	%ecx
	movl	%edx, %esi
	cmpl	$8, %r8d
	cmovbl	%r11d, %esi
	movl	%r9d, %eax
	cltd
	movl	28(%rsp), %r9d
	idivl	%r9d
	andl	24(%rsp), %ebx
	addl	%eax, %ebx
	cmpl	$8, %r8d
	cmovbl	%r11d, %ebx
	movl	%ebx, 16(%rsp)
	leal	(,%rsi,8), %eax
	movl	%r10d, %edx
	subl	%eax, %edx
	testl	%edx, %edx
	movl	%r8d, %ecx
	movl	$0, %r8d
	cmovgl	%edx, %r8d
	cmpl	$8, %r8d
	movl	$8, %eax
	cmovgel	%eax, %r8d
	testl	%edx, %edx
	jle	.LBB0_2
	movl	%edi, %eax
	cltd
	idivl	%r9d
	cmpl	$8, %ecx
	jb	.LBB0_7
	testl	%eax, %eax
	jne	.LBB0_2
.LBB0_7:
	movslq	%esi, %rsi
	leaq	(,%rsi,8), %rax
	movslq	16(%rsp), %rdx
	movq	72(%rsp), %rcx
	leaq	(%rcx,%rax,4), %rax
	leaq	(%rax,%rdx,4), %rax
	movl	%r8d, %edx
	imulq	$224, %rsi, %rsi
	addq	56(%rsp), %rsi
	xorl	%edi, %edi
	jmp	.LBB0_10
	.p2align	4
.LBB0_8:
	movq	$0, (%rsp)
	vmulss	(%rsp,%r8,4), %xmm13, %xmm0
	vfmadd132ss	(%rsp,%rbx,4), %xmm0, %xmm15
	vxorps	%xmm0, %xmm0, %xmm0
	vaddss	%xmm0, %xmm15, %xmm1
	vxorps	%xmm0, %xmm0, %xmm0
.LBB0_9:
	vmovss	%xmm1, (%rax,%rdi,4)
	incq	%rdi
	addq	$28, %rsi
	vmovaps	%xmm0, %xmm14
	cmpq	%rdi, %rdx
	je	.LBB0_3
.LBB0_10:
	movl	-24(%rsi), %r9d
	movl	-20(%rsi), %r8d
	movl	%r9d, %r10d
	andl	$2147483647, %r10d
	cmpl	$1317011457, %r10d
	cmovael	%r11d, %r9d
	vmovd	%r9d, %xmm0
	vcvttss2si	%xmm0, %r9d
	vcvttps2dq	%xmm0, %xmm0
	vcvtdq2ps	%xmm0, %xmm0
	vextractps	$0, %xmm0, %ebx
	andl	$2147483647, %ebx
	cmpl	%ebx, %r10d
	sete	%bl
	testl	%r9d, %r9d
	sete	%r14b
	vmovq	-16(%rsi), %xmm0
	vmovq	-4(%rsi), %xmm1
	vpunpckldq	%xmm1, %xmm0, %xmm0
	vpshufd	$78, %xmm0, %xmm0
	vpand	112(%rsp), %xmm0, %xmm0
	vpcmpgtd	96(%rsp), %xmm0, %xmm0
	movl	%r8d, %r10d
	andl	$2147483647, %r10d
	cmpl	$1266679809, %r10d
	setb	%r15b
	movl	-8(%rsi), %r10d
	movl	%r10d, %r12d
	andl	$2147483647, %r12d
	cmpl	$1266679809, %r12d
	setb	%r12b
	vtestps	%xmm0, %xmm0
	sete	%r13b
	andb	%r15b, %r13b
	andb	%r14b, %r12b
	andb	%r13b, %r12b
	andb	%bl, %r12b
	testb	%r12b, %r12b
	jne	.LBB0_13
	vmovss	.LCPI0_2(%rip), %xmm0
	je	.LBB0_14
.LBB0_12:
	vmovd	%r10d, %xmm1
	vaddss	.LCPI0_2(%rip), %xmm1, %xmm1
	jmp	.LBB0_15
	.p2align	4
.LBB0_13:
	vmovd	%r8d, %xmm0
	vaddss	.LCPI0_2(%rip), %xmm0, %xmm0
	jne	.LBB0_12
.LBB0_14:
	vmovss	.LCPI0_2(%rip), %xmm1
.LBB0_15:
	vsubss	%xmm0, %xmm1, %xmm1
	vbroadcastss	%xmm0, %ymm0
	vbroadcastss	%xmm1, %ymm3
	vmovaps	.LCPI0_3(%rip), %ymm7
	vmulps	%ymm7, %ymm3, %ymm3
	vaddps	%ymm3, %ymm0, %ymm0
	vmovss	.LCPI0_4(%rip), %xmm11
	vmulss	%xmm1, %xmm11, %xmm1
	vbroadcastss	%xmm1, %ymm1
	vaddps	%ymm0, %ymm1, %ymm0
	vbroadcastss	.LCPI0_5(%rip), %ymm13
	vcmpleps	%ymm0, %ymm13, %ymm1
	vbroadcastss	.LCPI0_6(%rip), %ymm15
	vcmpleps	%ymm15, %ymm0, %ymm3
	vandps	%ymm3, %ymm1, %ymm1
	vextractf128	$1, %ymm1, %xmm3
	vpackssdw	%xmm3, %xmm1, %xmm1
	vmovd	%r12d, %xmm3
	vpbroadcastb	%xmm3, %xmm12
	vpand	%xmm1, %xmm12, %xmm3
	vpmovzxwd	%xmm3, %xmm1
	vpslld	$31, %xmm1, %xmm4
	vminps	%ymm6, %ymm0, %ymm0
	vmaxps	%ymm5, %ymm0, %ymm0
	vroundps	$1, %ymm0, %ymm1
	vcvttps2dq	%xmm1, %xmm5
	vmovaps	%ymm6, %ymm10
	vxorps	%xmm6, %xmm6, %xmm6
	vpcmpgtd	%xmm6, %xmm5, %xmm6
	vpsrld	$31, %xmm6, %xmm6
	movl	$2, %ecx
	vmovd	%ecx, %xmm9
	vblendvps	%xmm4, %xmm6, %xmm9, %xmm6
	vpsrld	$31, %xmm5, %xmm5
	vpbroadcastd	.LCPI0_8(%rip), %xmm8
	vpandn	%xmm8, %xmm5, %xmm5
	vpcmpeqd	%xmm2, %xmm2, %xmm2
	vblendvps	%xmm4, %xmm5, %xmm2, %xmm4
	vmovd	%xmm6, %r8d
	vmovd	%xmm4, %r10d
	vpermilps	$236, -16(%rsi), %xmm4
	vbroadcastss	.LCPI0_2(%rip), %xmm6
	vaddps	%xmm6, %xmm4, %xmm4
	vpslld	$31, %xmm12, %xmm5
	vblendvps	%xmm5, %xmm4, %xmm6, %xmm4
	vmovshdup	%xmm4, %xmm5
	vsubps	%xmm4, %xmm5, %xmm5
	vbroadcastss	%xmm4, %ymm4
	vbroadcastss	%xmm5, %ymm6
	vmulps	%ymm7, %ymm6, %ymm6
	vaddps	%ymm6, %ymm4, %ymm4
	vmulss	%xmm5, %xmm11, %xmm5
	vbroadcastss	%xmm5, %ymm5
	vaddps	%ymm4, %ymm5, %ymm4
	vcmpleps	%ymm4, %ymm13, %ymm5
	vcmpleps	%ymm15, %ymm4, %ymm6
	vandps	%ymm6, %ymm5, %ymm5
	vextractf128	$1, %ymm5, %xmm6
	vpackssdw	%xmm6, %xmm5, %xmm5
	vmovd	%xmm3, %r13d
	vsubss	%xmm0, %xmm1, %xmm6
	vsubss	%xmm1, %xmm0, %xmm15
	vpand	%xmm5, %xmm12, %xmm3
	vpxor	%xmm5, %xmm5, %xmm5
	vmovd	%xmm3, %r14d
	testl	%r10d, %r10d
	setns	%bl
	andb	%bl, %r13b
	vaddss	.LCPI0_7(%rip), %xmm6, %xmm13
	vmovaps	%ymm10, %ymm6
	movslq	%r10d, %rbx
	testb	$1, %r14b
	je	.LBB0_20
	vminps	%ymm6, %ymm4, %ymm0
	vmaxps	%ymm5, %ymm0, %ymm0
	vroundps	$1, %ymm0, %ymm1
	vpslld	$31, %xmm3, %xmm11
	vcvttps2dq	%ymm1, %ymm7
	vpsrld	$31, %xmm7, %xmm3
	vpandn	%xmm8, %xmm3, %xmm3
	vblendvps	%xmm11, %xmm3, %xmm2, %xmm3
	vmovd	%xmm3, %r15d
	testl	%r15d, %r15d
	js	.LBB0_20
	testb	%r12b, %r12b
	jne	.LBB0_22
	vmovss	.LCPI0_2(%rip), %xmm3
	vpxor	%xmm8, %xmm8, %xmm8
	je	.LBB0_23
.LBB0_19:
	vmovss	.LCPI0_2(%rip), %xmm2
	vaddss	-12(%rsi), %xmm2, %xmm4
	jmp	.LBB0_24
	.p2align	4
.LBB0_20:
	testb	%r13b, %r13b
	jne	.LBB0_8
	vxorps	%xmm0, %xmm0, %xmm0
	jmp	.LBB0_31
	.p2align	4
.LBB0_22:
	vmovss	.LCPI0_2(%rip), %xmm2
	vaddss	(%rsi), %xmm2, %xmm3
	vpxor	%xmm8, %xmm8, %xmm8
	jne	.LBB0_19
.LBB0_23:
	vmovss	.LCPI0_2(%rip), %xmm4
.LBB0_24:
	vsubss	%xmm4, %xmm3, %xmm3
	vmulss	.LCPI0_4(%rip), %xmm3, %xmm5
	vbroadcastss	%xmm5, %ymm5
	vbroadcastss	%xmm4, %ymm4
	vbroadcastss	%xmm3, %ymm3
	vmulps	.LCPI0_3(%rip), %ymm3, %ymm3
	vaddps	%ymm3, %ymm4, %ymm3
	vaddps	%ymm3, %ymm5, %ymm3
	vbroadcastss	.LCPI0_5(%rip), %ymm4
	vcmpleps	%ymm3, %ymm4, %ymm4
	vbroadcastss	.LCPI0_6(%rip), %ymm5
	vcmpleps	%ymm5, %ymm3, %ymm5
	vandps	%ymm5, %ymm4, %ymm4
	vextractf128	$1, %ymm4, %xmm5
	vpackssdw	%xmm5, %xmm4, %xmm4
	vpand	%xmm4, %xmm12, %xmm12
	vpmovzxwd	%xmm12, %xmm4
	vpslld	$31, %xmm4, %xmm5
	vminps	%ymm6, %ymm3, %ymm3
	vmaxps	%ymm8, %ymm3, %ymm3
	vroundps	$1, %ymm3, %ymm4
	vcvttps2dq	%xmm4, %xmm6
	vpcmpeqd	%xmm2, %xmm2, %xmm2
	vpcmpgtd	%xmm2, %xmm6, %xmm8
	vpsrld	$31, %xmm8, %xmm8
	vblendvps	%xmm5, %xmm8, %xmm2, %xmm8
	vmovd	%xmm8, %r14d
	cmovel	%r11d, %r9d
	testl	%r14d, %r14d
	jns	.LBB0_26
	vxorps	%xmm0, %xmm0, %xmm0
	jmp	.LBB0_27
	.p2align	4
.LBB0_26:
	addl	16(%rsp), %r9d
	movslq	%r9d, %r12
	shlq	$5, %r12
	addq	88(%rsp), %r12
	movslq	%r14d, %r9
	shlq	$4, %r9
	addq	%r12, %r9
	addl	%r15d, %r15d
	vpxor	%xmm8, %xmm8, %xmm8
	vpcmpgtd	%xmm8, %xmm7, %xmm7
	vpsrld	$31, %xmm7, %xmm7
	vblendvps	%xmm11, %xmm7, %xmm9, %xmm7
	vmovd	%xmm7, %r14d
	vpcmpgtd	%xmm8, %xmm6, %xmm6
	vpsrld	$31, %xmm6, %xmm6
	vblendvps	%xmm5, %xmm6, %xmm9, %xmm5
	addl	%r14d, %r14d
	vmovd	%xmm5, %ecx
	shll	$2, %ecx
	vsubss	%xmm4, %xmm3, %xmm5
	vsubss	%xmm1, %xmm0, %xmm6
	vmulss	%xmm6, %xmm5, %xmm7
	vbroadcastss	%xmm7, %xmm7
	vsubss	%xmm0, %xmm1, %xmm0
	vmovss	.LCPI0_7(%rip), %xmm2
	vaddss	%xmm2, %xmm0, %xmm0
	vmulss	%xmm0, %xmm5, %xmm1
	vbroadcastss	%xmm1, %xmm1
	vsubss	%xmm3, %xmm4, %xmm3
	vaddss	%xmm2, %xmm3, %xmm3
	vmulss	%xmm3, %xmm6, %xmm4
	vbroadcastss	%xmm4, %xmm4
	leaq	(%r12,%rcx,4), %rcx
	vmulss	%xmm0, %xmm3, %xmm0
	vbroadcastss	%xmm0, %xmm0
	vmovsd	(%rcx,%r14,4), %xmm3
	vmulps	%xmm3, %xmm0, %xmm0
	vmovsd	(%rcx,%r15,4), %xmm3
	vfmadd213ps	%xmm0, %xmm4, %xmm3
	vmovsd	(%r9,%r14,4), %xmm0
	vmulps	%xmm0, %xmm1, %xmm0
	vmovsd	(%r9,%r15,4), %xmm1
	vfmadd213ps	%xmm0, %xmm7, %xmm1
	vaddps	%xmm1, %xmm3, %xmm0
	vaddps	%xmm0, %xmm8, %xmm0
.LBB0_27:
	vmovd	%xmm12, %ecx
	testb	$1, %cl
	vmovaps	%ymm10, %ymm6
	vxorps	%xmm5, %xmm5, %xmm5
	jne	.LBB0_29
	vxorps	%xmm0, %xmm0, %xmm0
.LBB0_29:
	testb	%r13b, %r13b
	je	.LBB0_31
	vmovlps	%xmm0, (%rsp)
	vmulss	(%rsp,%r8,4), %xmm13, %xmm1
	vfmadd132ss	(%rsp,%rbx,4), %xmm1, %xmm15
	vxorps	%xmm1, %xmm1, %xmm1
	vaddss	%xmm1, %xmm15, %xmm1
	jmp	.LBB0_9
	.p2align	4
.LBB0_31:
	testl	%r10d, %r10d
	jns	.LBB0_33
	vmovaps	%xmm14, %xmm0
.LBB0_33:
	vmovlps	%xmm0, (%rsp)
	vxorps	%xmm1, %xmm1, %xmm1
	jmp	.LBB0_9
.LBB0_35:
	cmpl	$0, 12(%rsp)
	movq	48(%rsp), %r15
	setne	%cl
	cmpl	$0, 20(%rsp)
	setle	%dl
	testl	%r10d, %r10d
	setle	%sil
	xorl	%eax, %eax
	orb	%cl, %dl
	orb	%sil, %dl
	jne	.LBB0_38
	andl	$2147483647, %r10d
	leaq	(%r10,%r10,8), %rax
	leaq	(%rax,%rax,2), %rcx
	addq	%r10, %rcx
	addq	$16, %r15
	xorl	%edx, %edx
	vpbroadcastd	.LCPI0_0(%rip), %xmm0
	movl	$2147483647, %esi
	movl	$5, %edi
	vpbroadcastd	.LCPI0_1(%rip), %xmm1
	xorl	%r8d, %r8d
	xorl	%r9d, %r9d
	.p2align	4
.LBB0_37:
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
	jne	.LBB0_37
.LBB0_38:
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
	.size	python_poolgen_roi_align1_x86_avx2, .Lfunc_end0-python_poolgen_roi_align1_x86_avx2
	.cfi_endproc
	.section	.text.python_poolgen_roi_align1_x86_avx2_tasks,"ax",@progbits
	.globl	python_poolgen_roi_align1_x86_avx2_tasks
	.p2align	4
	.type	python_poolgen_roi_align1_x86_avx2_tasks,@function
python_poolgen_roi_align1_x86_avx2_tasks:
	.cfi_startproc
	endbr64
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
	.size	python_poolgen_roi_align1_x86_avx2_tasks, .Lfunc_end1-python_poolgen_roi_align1_x86_avx2_tasks
	.cfi_endproc
	.section	".note.GNU-stack","",@progbits
	.hidden	python_poolgen_roi_align1_x86_avx2
	.hidden	python_poolgen_roi_align1_x86_avx2_tasks
	.section	.note.gnu.property,"a",@note
	.p2align	3
	.long	4, 16, 5
	.asciz	"GNU"
	.long	0xc0000002, 4, 3, 0
