	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	3
.LCPI0_1:
	.long	2147483647
.LCPI0_2:
	.long	1266679808
.LCPI0_3:
	.long	1
.LCPI0_4:
	.long	0x33800000
.LCPI0_5:
	.long	0x3f800000
.LCPI0_6:
	.long	0x3f000000
.LCPI0_8:
	.long	0x40000000
.LCPI0_9:
	.long	4
.LCPI0_10:
	.long	2
.LCPI0_11:
	.long	0xbf800000
.LCPI0_12:
	.long	0x40400000
	.section	.rodata.cst32,"aM",@progbits,32
	.p2align	5, 0x0
.LCPI0_7:
	.long	0x00000000
	.long	0x3f800000
	.long	0x40000000
	.long	0x40400000
	.long	0x40800000
	.long	0x40a00000
	.long	0x40c00000
	.long	0x40e00000
	.section	.text.sample_poolgen_pool_x86_avx2,"ax",@progbits
	.globl	sample_poolgen_pool_x86_avx2
	.p2align	4
	.type	sample_poolgen_pool_x86_avx2,@function
sample_poolgen_pool_x86_avx2:
	.cfi_startproc
	endbr64
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%r15
	.cfi_def_cfa_offset 24
	pushq	%r14
	.cfi_def_cfa_offset 32
	pushq	%r13
	.cfi_def_cfa_offset 40
	pushq	%r12
	.cfi_def_cfa_offset 48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	subq	$248, %rsp
	.cfi_def_cfa_offset 304
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	.cfi_offset %rbp, -16
	movl	$3054198966, %esi
	movq	(%rdx), %r10
	movq	8(%rdi), %r11
	leal	4(%r10), %eax
	movl	%eax, %edx
	sarl	$31, %edx
	xorl	%edx, %eax
	addq	$381774871, %rsi
	imulq	%rax, %rsi
	shrq	$34, %rsi
	movl	%edx, -116(%rsp)
	movl	%edx, %eax
	movq	%rsi, -104(%rsp)
	xorl	%esi, %eax
	cmpl	%r8d, %eax
	movl	%r8d, -88(%rsp)
	cmovll	%eax, %r8d
	movl	%ecx, -112(%rsp)
	movl	%r8d, -80(%rsp)
	cmpl	%r8d, %ecx
	jge	.LBB0_10
	movq	16(%rdi), %rcx
	movq	%rcx, -32(%rsp)
	movq	(%rdi), %rcx
	movq	%rcx, -40(%rsp)
	xorl	%esi, %esi
	movl	-116(%rsp), %ecx
	movq	-104(%rsp), %rdx
	cmpl	%edx, %ecx
	sete	%sil
	leal	(%rax,%rsi), %edi
	movl	%edi, -108(%rsp)
	negl	%esi
	movl	%ecx, %edi
	notl	%edi
	orl	%eax, %esi
	movq	%rsi, -56(%rsp)
	leal	(%rdx,%rdi), %eax
	movl	%eax, -84(%rsp)
	subl	%ecx, %edi
	movq	%rdi, -64(%rsp)
	vbroadcastss	.LCPI0_0(%rip), %ymm0
	vmovups	%ymm0, 80(%rsp)
	vbroadcastss	.LCPI0_1(%rip), %xmm0
	vmovaps	%xmm0, 32(%rsp)
	vbroadcastss	.LCPI0_2(%rip), %xmm0
	vmovaps	%xmm0, 16(%rsp)
	vbroadcastss	.LCPI0_3(%rip), %ymm0
	vmovups	%ymm0, 112(%rsp)
	vmovss	.LCPI0_4(%rip), %xmm6
	vmovss	.LCPI0_6(%rip), %xmm7
	movl	-112(%rsp), %r9d
	movq	%r11, -24(%rsp)
	movq	%r10, -48(%rsp)
	vxorps	%xmm13, %xmm13, %xmm13
	vbroadcastss	.LCPI0_5(%rip), %ymm14
	jmp	.LBB0_2
	.p2align	4
.LBB0_9:
	movl	-76(%rsp), %r9d
	incl	%r9d
	cmpl	-80(%rsp), %r9d
	movq	-48(%rsp), %r10
	je	.LBB0_10
.LBB0_2:
	movl	%r9d, %ecx
	sarl	$31, %ecx
	movl	%r9d, -76(%rsp)
	subl	%ecx, %r9d
	movl	%r9d, %eax
	cltd
	movq	-56(%rsp), %rsi
	idivl	%esi
	movl	%ecx, %edi
	andl	-84(%rsp), %edi
	addl	%edx, %edi
	movl	-116(%rsp), %r8d
	movq	-104(%rsp), %rbx
	cmpl	%ebx, %r8d
	movl	$0, %r14d
	cmovel	%r14d, %edi
	movl	%edi, %eax
	cltd
	idivl	%esi
	movl	%edx, %esi
	cmpl	%ebx, %r8d
	cmovel	%r14d, %esi
	movl	%r9d, %eax
	cltd
	idivl	-108(%rsp)
	andl	-64(%rsp), %ecx
	addl	%eax, %ecx
	cmpl	%ebx, %r8d
	cmovel	%r14d, %ecx
	leal	(%rsi,%rsi,4), %eax
	movl	%r10d, %edx
	subl	%eax, %edx
	testl	%edx, %edx
	movl	$0, %r8d
	cmovgl	%edx, %r8d
	cmpl	$5, %r8d
	movl	$5, %eax
	cmovgel	%eax, %r8d
	testl	%edx, %edx
	jle	.LBB0_9
	movq	-104(%rsp), %rax
	cmpl	%eax, -116(%rsp)
	sete	%r9b
	movl	%edi, %eax
	cltd
	idivl	-108(%rsp)
	testl	%eax, %eax
	sete	%al
	orb	%r9b, %al
	cmpb	$1, %al
	jne	.LBB0_9
	movslq	%esi, %rdx
	leaq	(%rdx,%rdx,4), %rdx
	movslq	%ecx, %rcx
	movq	%rdx, (%rsp)
	addq	%rcx, %rdx
	movq	%rdx, -8(%rsp)
	movzbl	%al, %esi
	movl	%r8d, %eax
	movq	%rax, -16(%rsp)
	leal	(%rcx,%rcx,8), %eax
	vmovd	%eax, %xmm0
	vpbroadcastd	%xmm0, %ymm1
	vpaddd	80(%rsp), %ymm1, %ymm0
	vmovdqu	%ymm0, 176(%rsp)
	vpcmpeqd	%ymm0, %ymm0, %ymm0
	vmovdqu	%ymm1, 208(%rsp)
	vpsubd	%ymm0, %ymm1, %ymm0
	vmovdqu	%ymm0, 144(%rsp)
	xorl	%edx, %edx
	.p2align	4
.LBB0_5:
	movq	(%rsp), %rax
	movq	%rdx, -72(%rsp)
	addq	%rdx, %rax
	leaq	(%rax,%rax,2), %rax
	movl	(%r11,%rax,8), %ecx
	movl	%ecx, %edx
	andl	$2147483647, %edx
	cmpl	$1317011457, %edx
	movl	$0, %edi
	cmovael	%edi, %ecx
	movl	20(%r11,%rax,8), %ebx
	vmovd	%ecx, %xmm0
	vcvttss2si	%xmm0, %ecx
	vcvttps2dq	%xmm0, %xmm0
	vcvtdq2ps	%xmm0, %xmm0
	vextractps	$0, %xmm0, %edi
	andl	$2147483647, %edi
	xorl	%edx, %edi
	vmovq	12(%r11,%rax,8), %xmm11
	vmovq	4(%r11,%rax,8), %xmm10
	vpunpckldq	%xmm11, %xmm10, %xmm0
	vpshufd	$78, %xmm0, %xmm0
	vpand	32(%rsp), %xmm0, %xmm0
	vpcmpgtd	16(%rsp), %xmm0, %xmm0
	movl	%ebx, %eax
	notl	%eax
	testl	$2139095040, %eax
	setne	%al
	vmovmskps	%xmm0, %edx
	orl	%ecx, %edx
	orl	%edi, %edx
	sete	%cl
	andb	%al, %cl
	movb	%cl, -117(%rsp)
	je	.LBB0_6
	movl	%ebx, %eax
	shrl	$23, %eax
	movzbl	%al, %ecx
	xorl	%r15d, %r15d
	testl	%ecx, %ecx
	setne	%r15b
	cmpl	$1, %ecx
	adcl	$0, %ecx
	xorl	%r8d, %r8d
	movl	$254, %eax
	subl	%ecx, %eax
	cmovbl	%r8d, %eax
	movl	%eax, %ebp
	shrl	$5, %ebp
	cmpl	$32, %eax
	movl	$0, %r11d
	movl	$1622543200, %r9d
	cmovbl	%r9d, %r11d
	movl	$0, %edx
	movl	$3054198966, %r14d
	cmovbq	%r14, %rdx
	movl	$0, %edi
	movl	$190887435, %r10d
	cmovbq	%r10, %rdi
	cmpl	$1, %ebp
	movl	$190887435, %r12d
	cmovel	%r12d, %r11d
	movl	$1622543200, %ecx
	cmoveq	%rcx, %rdx
	cmoveq	%r14, %rdi
	cmpl	$2, %ebp
	movl	$-1240768330, %r13d
	cmovel	%r13d, %r11d
	cmoveq	%r10, %rdx
	cmoveq	%rcx, %rdi
	cmpl	$3, %ebp
	movl	%r11d, %ecx
	cmovel	%r8d, %ecx
	cmoveq	%r14, %rdx
	cmoveq	%r10, %rdi
	cmovel	%r9d, %r11d
	shlq	$32, %rcx
	cmpl	$4, %ebp
	cmoveq	%r8, %rdx
	cmoveq	%r14, %rdi
	cmovel	%r12d, %r11d
	orq	%rdx, %rcx
	andb	$31, %al
	shrxq	%rax, %rcx, %r9
	shll	$23, %r15d
	movl	%ebx, %ecx
	andl	$8388607, %ecx
	orl	%r15d, %ecx
	imull	%ecx, %r9d
	cmpl	$5, %ebp
	cmoveq	%r8, %rdi
	cmovel	%r13d, %r11d
	movq	%rdi, %r10
	shlq	$32, %r10
	cmpl	$6, %ebp
	cmovel	%r8d, %r11d
	orq	%r10, %r11
	shrxq	%rax, %r11, %r10
	movl	%r10d, %r10d
	imulq	%rcx, %r10
	shrdq	$32, %r9, %r10
	shlq	$32, %rdx
	orq	%rdi, %rdx
	shrxq	%rax, %rdx, %rax
	movl	%eax, %r15d
	imulq	%rcx, %r15
	addq	%r10, %r15
	leaq	(,%r15,4), %rax
	xorl	%ecx, %ecx
	movabsq	$2305843009213693952, %r13
	testq	%r13, %r15
	setne	%cl
	negq	%rcx
	xorq	%rax, %rcx
	movl	%ecx, %eax
	shrq	$32, %rcx
	imulq	$560513588, %rcx, %rdx
	shrq	$32, %rdx
	leaq	319060460(%r14), %rdi
	imulq	%rdi, %rcx
	addq	%rdx, %rcx
	imulq	%rdi, %rax
	shrq	$32, %rax
	addq	%rcx, %rax
	leaq	(%rax,%rax), %rbp
	movl	%ebp, %r11d
	shrq	$32, %rbp
	movq	%r11, %rcx
	imulq	%rbp, %rcx
	shrq	$32, %rcx
	movq	%rbp, %rdx
	imulq	%rbp, %rdx
	leaq	(%rdx,%rcx,2), %rdi
	movq	%rdi, %r12
	shrq	$32, %r12
	movl	%edi, %edx
	imulq	$14106527, %r12, %rcx
	shrq	$32, %rcx
	negq	%rcx
	addq	%r14, %rcx
	addq	$-91828249, %rcx
	imulq	%r12, %rcx
	shrq	$32, %rcx
	movabsq	$462129831893, %r9
	subq	%rcx, %r9
	movl	%r9d, %ecx
	shrq	$32, %r9
	movq	%r9, %r10
	imulq	%r12, %r10
	imulq	%r12, %rcx
	shrq	$32, %rcx
	addq	%r10, %rcx
	imulq	%rdx, %r9
	shrq	$32, %r9
	addq	%rcx, %r9
	movabsq	$50834281508238, %rcx
	subq	%r9, %rcx
	movl	%ecx, %r9d
	shrq	$32, %rcx
	movq	%rcx, %r10
	imulq	%r12, %r10
	imulq	%r12, %r9
	shrq	$32, %r9
	addq	%r10, %r9
	imulq	%rdx, %rcx
	shrq	$32, %rcx
	addq	%r9, %rcx
	movabsq	$3660068268593165, %r9
	subq	%rcx, %r9
	movl	%r9d, %ecx
	shrq	$32, %r9
	movq	%r9, %r10
	imulq	%r12, %r10
	imulq	%r12, %rcx
	shrq	$32, %rcx
	addq	%r10, %rcx
	imulq	%rdx, %r9
	shrq	$32, %r9
	addq	%rcx, %r9
	movabsq	$153722867280912930, %rcx
	subq	%r9, %rcx
	movl	%ecx, %r9d
	shrq	$32, %rcx
	movq	%rcx, %r10
	imulq	%r12, %r10
	imulq	%r12, %r9
	shrq	$32, %r9
	addq	%r10, %r9
	imulq	%rdx, %rcx
	shrq	$32, %rcx
	addq	%r9, %rcx
	movabsq	$3074457345618258602, %r9
	subq	%rcx, %r9
	movq	%rdx, %rcx
	imulq	%rbp, %rcx
	shrq	$32, %rcx
	imulq	%r12, %rbp
	addq	%rcx, %rbp
	movl	%r9d, %ecx
	shrq	$32, %r9
	imulq	%r12, %r11
	shrq	$32, %r11
	addq	%rbp, %r11
	movl	%r11d, %r10d
	shrq	$32, %r11
	imulq	%r9, %r10
	imulq	%r11, %r9
	imulq	%r11, %rcx
	shrq	$32, %rcx
	addq	%r9, %rcx
	movabsq	$549755813888, %r11
	leaq	(%r11,%rax,2), %r9
	shrq	$32, %r10
	addq	%rcx, %r10
	subq	%r10, %r9
	shrq	$40, %r9
	movl	%r9d, %eax
	negl	%eax
	testq	%r13, %r15
	cmovel	%r9d, %eax
	shrl	$29, %edi
	imulq	$211597908, %r12, %rcx
	shrq	$32, %rcx
	negq	%rcx
	addq	%r14, %rcx
	addq	$1096881990, %rcx
	imulq	%r12, %rcx
	shrq	$32, %rcx
	addq	%rdi, %rcx
	leaq	(%rcx,%r12,8), %rcx
	movabsq	$5083428150823, %rdi
	subq	%rcx, %rdi
	movl	%edi, %ecx
	shrq	$32, %rdi
	movq	%rdi, %r9
	imulq	%r12, %r9
	imulq	%r12, %rcx
	shrq	$32, %rcx
	addq	%r9, %rcx
	imulq	%rdx, %rdi
	shrq	$32, %rdi
	addq	%rcx, %rdi
	movabsq	$457508533574145, %rcx
	subq	%rdi, %rcx
	movl	%ecx, %edi
	shrq	$32, %rcx
	movq	%rcx, %r9
	imulq	%r12, %r9
	imulq	%r12, %rdi
	shrq	$32, %rdi
	addq	%r9, %rdi
	imulq	%rdx, %rcx
	shrq	$32, %rcx
	addq	%rdi, %rcx
	movabsq	$25620477880152155, %rdi
	subq	%rcx, %rdi
	movl	%edi, %ecx
	shrq	$32, %rdi
	movq	%rdi, %r9
	imulq	%r12, %r9
	imulq	%r12, %rcx
	shrq	$32, %rcx
	addq	%r9, %rcx
	imulq	%rdx, %rdi
	shrq	$32, %rdi
	addq	%rcx, %rdi
	movabsq	$768614336404564650, %rcx
	subq	%rdi, %rcx
	movl	%ecx, %edi
	imulq	%r12, %rdi
	shrq	$32, %rdi
	shrq	$32, %rcx
	movq	%rcx, %r9
	imulq	%r12, %r9
	addq	%rdi, %r9
	imulq	%rdx, %rcx
	shrq	$32, %rcx
	addq	%r9, %rcx
	movabsq	$9223372036854775807, %rdi
	xorq	%rdi, %rcx
	movl	%ecx, %edi
	shrq	$32, %rcx
	movq	%rcx, %r9
	imulq	%rdx, %rcx
	imulq	%r12, %r9
	addq	%r11, %r9
	shrq	$32, %rcx
	addq	%r9, %rcx
	imulq	%r12, %rdi
	addq	%r13, %r15
	shrq	$32, %rdi
	addq	%rcx, %rdi
	shrq	$40, %rdi
	movl	$16777216, %edx
	subl	%edi, %edx
	movl	%eax, %ecx
	negl	%ecx
	btq	$62, %r15
	cmovael	%edx, %ecx
	cmovael	%eax, %edx
	vbroadcastss	.LCPI0_5(%rip), %ymm1
	vmaxps	%xmm1, %xmm11, %xmm0
	vbroadcastss	.LCPI0_6(%rip), %xmm2
	vmulps	%xmm2, %xmm0, %xmm3
	vaddps	%xmm3, %xmm3, %xmm4
	vcmpltps	%xmm4, %xmm1, %xmm0
	vshufps	$80, %xmm0, %xmm0, %xmm0
	vmovmskpd	%xmm0, %eax
	testb	$2, %al
	jne	.LBB0_15
	vmovss	.LCPI0_5(%rip), %xmm5
	jmp	.LBB0_17
	.p2align	4
.LBB0_15:
	vmovshdup	%xmm4, %xmm5
.LBB0_17:
	vmovdqu	112(%rsp), %ymm0
	vpermd	%ymm10, %ymm0, %ymm2
	sarq	$63, %r15
	orl	$1, %r15d
	imull	%r15d, %ecx
	vcvtsi2ss	%ecx, %xmm15, %xmm0
	vmulss	%xmm6, %xmm0, %xmm0
	vmulss	%xmm7, %xmm5, %xmm8
	vxorps	%xmm1, %xmm1, %xmm1
	vmulss	%xmm1, %xmm5, %xmm5
	vmovshdup	%xmm3, %xmm11
	vsubss	%xmm11, %xmm5, %xmm5
	vaddss	%xmm5, %xmm8, %xmm5
	vmulss	%xmm0, %xmm5, %xmm8
	vbroadcastss	%xmm8, %ymm8
	testb	$1, %al
	jne	.LBB0_18
	vmovaps	%xmm7, %xmm4
	jmp	.LBB0_20
	.p2align	4
.LBB0_18:
	vmulss	%xmm7, %xmm4, %xmm4
.LBB0_20:
	vmulss	%xmm7, %xmm4, %xmm11
	vbroadcastss	%xmm11, %ymm11
	vbroadcastss	%xmm3, %ymm3
	vbroadcastss	%xmm4, %ymm4
	vmulps	.LCPI0_7(%rip), %ymm4, %ymm4
	movl	%r15d, %eax
	negl	%eax
	testl	%ebx, %ebx
	cmovsl	%r15d, %eax
	vsubps	%ymm3, %ymm4, %ymm3
	imull	%eax, %edx
	vcvtsi2ss	%edx, %xmm15, %xmm4
	vaddps	%ymm3, %ymm11, %ymm12
	vmulss	%xmm6, %xmm4, %xmm15
	vbroadcastss	%xmm15, %ymm3
	vmulps	%ymm3, %ymm12, %ymm3
	vsubps	%ymm3, %ymm8, %ymm3
	vaddps	%ymm3, %ymm2, %ymm4
	vbroadcastss	.LCPI0_8(%rip), %ymm6
	vminps	%ymm6, %ymm4, %ymm2
	vmaxps	%ymm13, %ymm2, %ymm2
	vroundps	$1, %ymm2, %ymm11
	vcvttps2dq	%ymm11, %ymm3
	vpbroadcastd	%xmm10, %ymm8
	vmulss	%xmm5, %xmm15, %xmm5
	vbroadcastss	%xmm5, %ymm5
	vbroadcastss	%xmm0, %ymm0
	vmulps	%ymm0, %ymm12, %ymm0
	vaddps	%ymm0, %ymm5, %ymm0
	vaddps	%ymm0, %ymm8, %ymm15
	vminps	%ymm6, %ymm15, %ymm0
	vmaxps	%ymm13, %ymm0, %ymm5
	vroundps	$1, %ymm5, %ymm12
	vcvttps2dq	%ymm12, %ymm0
	vpcmpgtd	%ymm13, %ymm0, %ymm8
	vpcmpgtd	%ymm0, %ymm13, %ymm10
	vpsubd	%ymm8, %ymm10, %ymm1
	vmovdqu	%ymm1, 48(%rsp)
	vpmaxsd	%ymm13, %ymm0, %ymm0
	vpbroadcastd	.LCPI0_10(%rip), %ymm8
	vpaddd	144(%rsp), %ymm1, %ymm7
	vpmaxsd	%ymm13, %ymm3, %ymm9
	vpminsd	%ymm8, %ymm9, %ymm9
	vpmaddwd	80(%rsp), %ymm9, %ymm9
	vpaddd	%ymm7, %ymm9, %ymm7
	vextracti128	$1, %ymm7, %xmm6
	vpextrd	$3, %xmm6, %eax
	vpminsd	%ymm8, %ymm0, %ymm10
	cltq
	movq	%rax, -96(%rsp)
	vpextrd	$2, %xmm6, %eax
	cltq
	movq	%rax, 8(%rsp)
	vpextrd	$1, %xmm6, %eax
	movslq	%eax, %r11
	vmovd	%xmm6, %eax
	movslq	%eax, %r15
	vpextrd	$3, %xmm7, %eax
	movslq	%eax, %rdi
	vpextrd	$2, %xmm7, %eax
	movslq	%eax, %rdx
	vpextrd	$1, %xmm7, %eax
	movslq	%eax, %r12
	vmovd	%xmm7, %eax
	movslq	%eax, %rbp
	vmovdqu	208(%rsp), %ymm0
	vpaddd	%ymm0, %ymm10, %ymm6
	vpaddd	%ymm6, %ymm9, %ymm8
	vextracti128	$1, %ymm8, %xmm6
	vpextrd	$3, %xmm6, %eax
	vpextrd	$2, %xmm6, %ecx
	movslq	%eax, %rbx
	movslq	%ecx, %r10
	vpextrd	$1, %xmm6, %eax
	cltq
	vmovd	%xmm6, %ecx
	vpextrd	$3, %xmm8, %r9d
	movslq	%ecx, %r13
	movslq	%r9d, %r14
	vpextrd	$2, %xmm8, %r9d
	movslq	%r9d, %r9
	movq	-40(%rsp), %rcx
	vmovss	(%rcx,%r13,4), %xmm6
	vpextrd	$1, %xmm8, %r13d
	movslq	%r13d, %r13
	vinsertps	$16, (%rcx,%rax,4), %xmm6, %xmm6
	vmovd	%xmm8, %eax
	cltq
	vbroadcastss	.LCPI0_11(%rip), %ymm1
	vcmpleps	%ymm4, %ymm1, %ymm7
	vbroadcastss	.LCPI0_12(%rip), %ymm8
	vcmpleps	%ymm8, %ymm4, %ymm4
	vandps	%ymm4, %ymm7, %ymm4
	vcmpleps	%ymm15, %ymm1, %ymm7
	vcmpleps	%ymm8, %ymm15, %ymm8
	vandps	%ymm7, %ymm8, %ymm7
	vandps	%ymm7, %ymm4, %ymm15
	vsubps	%ymm2, %ymm11, %ymm4
	vaddps	%ymm4, %ymm14, %ymm7
	vinsertps	$32, (%rcx,%r10,4), %xmm6, %xmm4
	vsubps	%ymm5, %ymm12, %ymm6
	vinsertps	$48, (%rcx,%rbx,4), %xmm4, %xmm4
	vmovss	(%rcx,%rax,4), %xmm8
	vinsertps	$16, (%rcx,%r13,4), %xmm8, %xmm8
	vinsertps	$32, (%rcx,%r9,4), %xmm8, %xmm8
	vsubps	%ymm12, %ymm5, %ymm12
	vinsertps	$48, (%rcx,%r14,4), %xmm8, %xmm5
	vmovss	(%rcx,%r15,4), %xmm8
	vinsertps	$16, (%rcx,%r11,4), %xmm8, %xmm8
	movq	8(%rsp), %rax
	vinsertps	$32, (%rcx,%rax,4), %xmm8, %xmm8
	vinsertf128	$1, %xmm4, %ymm5, %ymm9
	movq	-96(%rsp), %rax
	vinsertps	$48, (%rcx,%rax,4), %xmm8, %xmm4
	vmovss	(%rcx,%rbp,4), %xmm5
	vinsertps	$16, (%rcx,%r12,4), %xmm5, %xmm5
	vinsertps	$32, (%rcx,%rdx,4), %xmm5, %xmm5
	vaddps	%ymm6, %ymm14, %ymm8
	vinsertps	$48, (%rcx,%rdi,4), %xmm5, %xmm5
	vinsertf128	$1, %xmm4, %ymm5, %ymm4
	vmulps	%ymm7, %ymm8, %ymm5
	vblendvps	%ymm15, %ymm5, %ymm1, %ymm5
	vmulps	%ymm7, %ymm12, %ymm6
	vblendvps	%ymm15, %ymm6, %ymm1, %ymm6
	vmulps	%ymm5, %ymm9, %ymm7
	vfmadd213ps	%ymm7, %ymm6, %ymm4
	vpcmpgtd	%ymm13, %ymm3, %ymm6
	vpcmpgtd	%ymm3, %ymm13, %ymm3
	vpsubd	%ymm6, %ymm3, %ymm3
	vpaddd	%ymm3, %ymm3, %ymm6
	vpaddd	%ymm6, %ymm3, %ymm3
	vpbroadcastd	.LCPI0_9(%rip), %ymm6
	vpaddd	48(%rsp), %ymm0, %ymm7
	vpaddd	%ymm6, %ymm7, %ymm6
	vpaddd	%ymm6, %ymm3, %ymm6
	vextracti128	$1, %ymm6, %xmm7
	vpextrd	$3, %xmm7, %edx
	vpextrd	$2, %xmm7, %r10d
	vpextrd	$1, %xmm7, %r9d
	vpextrd	$3, %xmm6, 48(%rsp)
	vpextrd	$2, %xmm6, -96(%rsp)
	vmovd	%xmm7, %r11d
	vpextrd	$1, %xmm6, %edi
	vpaddd	176(%rsp), %ymm10, %ymm0
	vpaddd	%ymm0, %ymm3, %ymm0
	vextracti128	$1, %ymm0, %xmm3
	vpextrd	$3, %xmm3, %ebx
	vpextrd	$2, %xmm3, %ebp
	vpextrd	$1, %xmm3, %r15d
	movslq	%r15d, %r15
	vmovd	%xmm3, %r12d
	vpextrd	$3, %xmm0, %r13d
	vpextrd	$2, %xmm0, %eax
	vpextrd	$1, %xmm0, %r14d
	movslq	%r12d, %r12
	vmovss	(%rcx,%r12,4), %xmm3
	vinsertps	$16, (%rcx,%r15,4), %xmm3, %xmm3
	vmovd	%xmm6, %r15d
	vmovd	%xmm0, %r12d
	vsubps	%ymm11, %ymm2, %ymm0
	vmulps	%ymm0, %ymm12, %ymm2
	vmulps	%ymm0, %ymm8, %ymm0
	movslq	%ebp, %rbp
	vinsertps	$32, (%rcx,%rbp,4), %xmm3, %xmm3
	movslq	%ebx, %rbx
	vinsertps	$48, (%rcx,%rbx,4), %xmm3, %xmm3
	movslq	%r12d, %rbx
	vblendvps	%ymm15, %ymm2, %ymm1, %ymm2
	vblendvps	%ymm15, %ymm0, %ymm1, %ymm0
	vmovss	(%rcx,%rbx,4), %xmm6
	movslq	%r14d, %rbx
	vinsertps	$16, (%rcx,%rbx,4), %xmm6, %xmm6
	cltq
	vinsertps	$32, (%rcx,%rax,4), %xmm6, %xmm6
	movslq	%r13d, %rax
	vinsertps	$48, (%rcx,%rax,4), %xmm6, %xmm6
	movslq	%r11d, %rax
	vinsertf128	$1, %xmm3, %ymm6, %ymm3
	vmovss	(%rcx,%rax,4), %xmm6
	movslq	%r9d, %rax
	vinsertps	$16, (%rcx,%rax,4), %xmm6, %xmm6
	movslq	%r10d, %rax
	vinsertps	$32, (%rcx,%rax,4), %xmm6, %xmm6
	movslq	%edx, %rax
	vinsertps	$48, (%rcx,%rax,4), %xmm6, %xmm6
	movslq	%r15d, %rax
	vmulps	%ymm3, %ymm0, %ymm0
	vmovss	(%rcx,%rax,4), %xmm3
	movslq	%edi, %rax
	vinsertps	$16, (%rcx,%rax,4), %xmm3, %xmm3
	movslq	-96(%rsp), %rax
	vinsertps	$32, (%rcx,%rax,4), %xmm3, %xmm3
	movslq	48(%rsp), %rax
	vinsertps	$48, (%rcx,%rax,4), %xmm3, %xmm3
	vinsertf128	$1, %xmm6, %ymm3, %ymm3
	vfmadd213ps	%ymm0, %ymm2, %ymm3
	vaddps	%ymm3, %ymm4, %ymm0
	vcmpleps	%ymm5, %ymm13, %ymm2
	vandps	%ymm0, %ymm2, %ymm2
	movzbl	-117(%rsp), %eax
	movq	-24(%rsp), %r11
	movq	-72(%rsp), %rdx
	.p2align	4
.LBB0_21:
	vxorps	%xmm0, %xmm0, %xmm0
	movl	%eax, %ecx
	.p2align	4
.LBB0_22:
	vaddps	%ymm2, %ymm0, %ymm0
	decl	%ecx
	jne	.LBB0_22
	incl	%r8d
	cmpl	%esi, %r8d
	jne	.LBB0_21
	vmovss	.LCPI0_4(%rip), %xmm6
	vmovss	.LCPI0_6(%rip), %xmm7
.LBB0_8:
	movq	-8(%rsp), %rax
	addq	%rdx, %rax
	movq	-32(%rsp), %rcx
	vmovlps	%xmm0, (%rcx,%rax,8)
	incq	%rdx
	cmpq	-16(%rsp), %rdx
	jne	.LBB0_5
	jmp	.LBB0_9
.LBB0_6:
	vxorps	%xmm0, %xmm0, %xmm0
	movq	-72(%rsp), %rdx
	jmp	.LBB0_8
.LBB0_10:
	cmpl	$0, -112(%rsp)
	setne	%cl
	cmpl	$0, -88(%rsp)
	setle	%dl
	testl	%r10d, %r10d
	setle	%sil
	xorl	%eax, %eax
	orb	%cl, %dl
	orb	%sil, %dl
	jne	.LBB0_26
	andl	$2147483647, %r10d
	shlq	$3, %r10
	leaq	(%r10,%r10,2), %rcx
	xorl	%edx, %edx
	vpbroadcastd	.LCPI0_1(%rip), %xmm0
	vpbroadcastd	.LCPI0_2(%rip), %xmm1
	xorl	%esi, %esi
	xorl	%edi, %edi
	jmp	.LBB0_12
	.p2align	4
.LBB0_24:
	movl	$5, %r8d
.LBB0_25:
	vpand	4(%r11,%rsi), %xmm0, %xmm2
	vpcmpgtd	%xmm1, %xmm2, %xmm2
	vtestps	%xmm2, %xmm2
	cmovel	%r8d, %eax
	cmpl	%eax, %edi
	cmoval	%edi, %eax
	addq	$24, %rsi
	movl	%eax, %edi
	cmpq	%rsi, %rcx
	je	.LBB0_26
.LBB0_12:
	movl	(%r11,%rsi), %eax
	movl	%eax, %r8d
	andl	$2147483647, %r8d
	cmpl	$1317011457, %r8d
	cmovael	%edx, %eax
	movl	20(%r11,%rsi), %r9d
	vmovd	%eax, %xmm2
	vcvttss2si	%xmm2, %eax
	vcvttps2dq	%xmm2, %xmm2
	vcvtdq2ps	%xmm2, %xmm2
	vextractps	$0, %xmm2, %r10d
	andl	$2147483647, %r10d
	xorl	%r8d, %r10d
	notl	%r9d
	xorl	%r8d, %r8d
	testl	$2139095040, %r9d
	sete	%r9b
	orl	%eax, %r10d
	movl	$5, %eax
	jne	.LBB0_24
	movb	%r9b, %r8b
	leal	(%r8,%r8,4), %r8d
	jmp	.LBB0_25
.LBB0_26:
	addq	$248, %rsp
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%r12
	.cfi_def_cfa_offset 40
	popq	%r13
	.cfi_def_cfa_offset 32
	popq	%r14
	.cfi_def_cfa_offset 24
	popq	%r15
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	vzeroupper
	retq
.Lfunc_end0:
	.size	sample_poolgen_pool_x86_avx2, .Lfunc_end0-sample_poolgen_pool_x86_avx2
	.cfi_endproc
	.section	.text.sample_poolgen_pool_x86_avx2_tasks,"ax",@progbits
	.globl	sample_poolgen_pool_x86_avx2_tasks
	.p2align	4
	.type	sample_poolgen_pool_x86_avx2_tasks,@function
sample_poolgen_pool_x86_avx2_tasks:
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
	.size	sample_poolgen_pool_x86_avx2_tasks, .Lfunc_end1-sample_poolgen_pool_x86_avx2_tasks
	.cfi_endproc
	.section	".note.GNU-stack","",@progbits
	.hidden	sample_poolgen_pool_x86_avx2
	.hidden	sample_poolgen_pool_x86_avx2_tasks
	.section	.note.gnu.property,"a",@note
	.p2align	3
	.long	4, 16, 5
	.asciz	"GNU"
	.long	0xc0000002, 4, 3, 0
