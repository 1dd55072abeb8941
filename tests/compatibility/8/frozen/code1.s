	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	2147483647
.LCPI0_1:
	.long	1266679808
.LCPI0_2:
	.long	0x3f000000
.LCPI0_3:
	.long	0xbf000000
.LCPI0_4:
	.long	0x33800000
.LCPI0_6:
	.long	0xbf800000
.LCPI0_7:
	.long	0x40000000
.LCPI0_8:
	.long	0x3f800000
.LCPI0_9:
	.long	2
	.section	.rodata.cst32,"aM",@progbits,32
	.p2align	5, 0x0
.LCPI0_5:
	.long	0x00000000
	.long	0x3f800000
	.long	0x40000000
	.long	0x40400000
	.long	0x40800000
	.long	0x40a00000
	.long	0x40c00000
	.long	0x40e00000
	.section	.text.python_poolgen_roi_align_x86_avx2,"ax",@progbits
	.globl	python_poolgen_roi_align_x86_avx2
	.p2align	4
	.type	python_poolgen_roi_align_x86_avx2,@function
python_poolgen_roi_align_x86_avx2:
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
	subq	$296, %rsp
	.cfi_def_cfa_offset 352
	.cfi_offset %rbx, -56
	.cfi_offset %r12, -48
	.cfi_offset %r13, -40
	.cfi_offset %r14, -32
	.cfi_offset %r15, -24
	.cfi_offset %rbp, -16
	movq	(%rdx), %r10
	movq	8(%rdi), %rax
	movq	%rax, -112(%rsp)
	leal	7(%r10), %eax
	movl	%eax, -116(%rsp)
	sarl	$3, %eax
	cmpl	%r8d, %eax
	movl	%r8d, -88(%rsp)
	cmovll	%eax, %r8d
	movl	%ecx, -100(%rsp)
	movl	%r8d, -76(%rsp)
	cmpl	%r8d, %ecx
	jge	.LBB0_24
	movq	16(%rdi), %rcx
	movq	%rcx, -32(%rsp)
	movq	(%rdi), %r15
	xorl	%edx, %edx
	movl	-116(%rsp), %esi
	cmpl	$8, %esi
	setb	%dl
	sarl	$31, %esi
	leal	(%rax,%rdx), %ecx
	movl	%ecx, -96(%rsp)
	negl	%edx
	movl	%esi, %ecx
	notl	%ecx
	movl	%ecx, %edi
	subl	%esi, %edi
	movl	%edi, -84(%rsp)
	orl	%eax, %edx
	movq	%rdx, -48(%rsp)
	xorl	%eax, %esi
	addl	%ecx, %esi
	movl	%esi, -80(%rsp)
	vbroadcastss	.LCPI0_0(%rip), %xmm0
	vmovaps	%xmm0, 16(%rsp)
	vbroadcastss	.LCPI0_1(%rip), %xmm0
	vmovaps	%xmm0, (%rsp)
	vmovss	.LCPI0_3(%rip), %xmm4
	movl	-100(%rsp), %r9d
	movq	%r10, -40(%rsp)
	jmp	.LBB0_2
	.p2align	4
.LBB0_23:
	movl	-72(%rsp), %r9d
	incl	%r9d
	cmpl	-76(%rsp), %r9d
	movq	-40(%rsp), %r10
	je	.LBB0_24
.LBB0_2:
	movl	%r9d, %r11d
	sarl	$31, %r11d
	movl	%r9d, -72(%rsp)
	subl	%r11d, %r9d
	movl	%r9d, %eax
	cltd
	movq	-48(%rsp), %rsi
	idivl	%esi
	movl	%r11d, %edi
	andl	-80(%rsp), %edi
	addl	%edx, %edi
	movl	-116(%rsp), %ecx
	cmpl	$8, %ecx
	movl	$0, %r8d
	cmovbl	%r8d, %edi
	movl	%edi, %eax
	cltd
	idivl	%esi
	movl	%edx, %esi
	cmpl	$8, %ecx
	cmovbl	%r8d, %esi
	movl	%r9d, %eax
	cltd
	idivl	-96(%rsp)
	andl	-84(%rsp), %r11d
	addl	%eax, %r11d
	cmpl	$8, %ecx
	cmovbl	%r8d, %r11d
	movl	%r11d, -92(%rsp)
	leal	(,%rsi,8), %eax
	movl	%r10d, %edx
	subl	%eax, %edx
	testl	%edx, %edx
	movl	$0, %ecx
	cmovgl	%edx, %ecx
	cmpl	$8, %ecx
	movl	$8, %eax
	cmovgel	%eax, %ecx
	testl	%edx, %edx
	jle	.LBB0_23
	cmpl	$8, -116(%rsp)
	setb	%r8b
	movl	%edi, %eax
	cltd
	idivl	-96(%rsp)
	testl	%eax, %eax
	sete	%al
	orb	%r8b, %al
	cmpb	$1, %al
	jne	.LBB0_23
	movslq	%esi, %rdx
	shlq	$3, %rdx
	movslq	-92(%rsp), %rsi
	movq	%rdx, -8(%rsp)
	addq	%rdx, %rsi
	movq	%rsi, -16(%rsp)
	movzbl	%al, %esi
	movl	%ecx, %eax
	movq	%rax, -24(%rsp)
	xorl	%ecx, %ecx
	jmp	.LBB0_5
	.p2align	4
.LBB0_22:
	movq	-56(%rsp), %rcx
	incq	%rcx
	cmpq	-24(%rsp), %rcx
	vmovss	.LCPI0_3(%rip), %xmm4
	je	.LBB0_23
.LBB0_5:
	movq	%rcx, -56(%rsp)
	movq	-8(%rsp), %rax
	addq	%rcx, %rax
	leaq	(%rax,%rax,2), %rcx
	movq	%rcx, 64(%rsp)
	movq	-112(%rsp), %rax
	movl	20(%rax,%rcx,8), %eax
	movl	%eax, %ecx
	shrl	$23, %ecx
	movzbl	%cl, %edi
	xorl	%ecx, %ecx
	testl	%edi, %edi
	setne	%cl
	movl	%eax, %edx
	andl	$8388607, %edx
	shll	$23, %ecx
	orl	%edx, %ecx
	cmpl	$1, %edi
	adcl	$0, %edi
	xorl	%r14d, %r14d
	movl	$254, %edx
	subl	%edi, %edx
	cmovbl	%r14d, %edx
	movl	%edx, %r8d
	shrl	$5, %r8d
	cmpl	$32, %edx
	movl	$0, %r10d
	movl	$1295478838, %edi
	cmovbq	%rdi, %r10
	movl	$2433043071, %r13d
	leaq	1201675216(%r13), %rbp
	movl	$0, %ebx
	cmovbq	%rbp, %rbx
	movl	$0, %r12d
	movl	$283381887, %r11d
	cmovbq	%r11, %r12
	movl	$0, %r11d
	movabsq	$708741334088810496, %r9
	cmovbq	%r9, %r11
	cmpl	$1, %r8d
	movl	$165016701, %r9d
	cmoveq	%r9, %r10
	cmoveq	%rdi, %rbx
	cmoveq	%rbp, %r12
	movabsq	$-7996903654005145600, %rbp
	cmoveq	%rbp, %r11
	cmpl	$2, %r8d
	cmoveq	%r13, %r10
	cmoveq	%r9, %rbx
	cmoveq	%rdi, %r12
	leaq	760975636(%r13), %rbp
	movabsq	$-4728538184332345344, %rdi
	cmoveq	%rdi, %r11
	cmpl	$3, %r8d
	cmoveq	%rbp, %r10
	cmoveq	%r13, %rbx
	cmoveq	%r9, %r12
	movabsq	$171798691840, %rdi
	cmoveq	%rdi, %r11
	cmpl	$4, %r8d
	movl	$40, %r9d
	cmoveq	%r9, %r10
	cmoveq	%rbp, %rbx
	cmoveq	%r13, %r12
	movq	%r10, %rdi
	shlq	$32, %rdi
	cmpl	$5, %r8d
	cmoveq	%r9, %rbx
	cmoveq	%rbp, %r12
	orq	%rbx, %rdi
	andb	$31, %dl
	shrxq	%rdx, %rdi, %rdi
	movl	%edi, %edi
	imulq	%rcx, %rdi
	shlq	$32, %rbx
	cmpl	$6, %r8d
	cmoveq	%r9, %r12
	orq	%rbx, %r12
	shrxq	%rdx, %r12, %r8
	movl	%r8d, %r8d
	imulq	%rcx, %r8
	orq	%r11, %r10
	shrxq	%rdx, %r10, %rdx
	imull	%ecx, %edx
	shldq	$32, %r8, %rdx
	addq	%rdi, %rdx
	xorl	%ecx, %ecx
	movabsq	$2305843009213693952, %r9
	testq	%r9, %rdx
	setne	%cl
	leaq	(,%rdx,4), %rdi
	negq	%rcx
	xorq	%rdi, %rcx
	movl	%ecx, %r8d
	shrq	$32, %rcx
	leaq	940216355(%r13), %r10
	imulq	$560513588, %rcx, %rdi
	imulq	%r10, %rcx
	imulq	%r10, %r8
	shrq	$32, %r8
	shrq	$32, %rdi
	addq	%rcx, %rdi
	addq	%r8, %rdi
	leaq	(%rdi,%rdi), %r8
	movl	%r8d, %r10d
	shrq	$32, %r8
	movq	%r8, %rcx
	imulq	%r8, %rcx
	movq	%r10, %r11
	imulq	%r8, %r11
	shrq	$32, %r11
	leaq	(%rcx,%r11,2), %rcx
	movq	%rcx, %r12
	shrq	$32, %r12
	movq	%r12, %rbx
	imulq	%r8, %rbx
	imulq	%r12, %r10
	shrq	$32, %r10
	movl	%ecx, %r11d
	imulq	%r11, %r8
	shrq	$32, %r8
	addq	%rbx, %r8
	addq	%r10, %r8
	imulq	$14106527, %r12, %r10
	shrq	$32, %r10
	negq	%r10
	addq	%r13, %r10
	addq	$529327646, %r10
	movl	%eax, %r13d
	movq	64(%rsp), %rax
	imulq	%r12, %r10
	shrq	$32, %r10
	movabsq	$462129831893, %rbx
	subq	%r10, %rbx
	movl	%ebx, %r10d
	shrq	$32, %rbx
	movq	%rbx, %rbp
	imulq	%r12, %rbp
	imulq	%r11, %rbx
	shrq	$32, %rbx
	imulq	%r12, %r10
	shrq	$32, %r10
	addq	%rbp, %r10
	addq	%rbx, %r10
	movabsq	$50834281508238, %rbx
	subq	%r10, %rbx
	movl	%ebx, %r10d
	shrq	$32, %rbx
	movq	%rbx, %rbp
	imulq	%r12, %rbp
	imulq	%r11, %rbx
	shrq	$32, %rbx
	imulq	%r12, %r10
	shrq	$32, %r10
	addq	%rbp, %r10
	addq	%rbx, %r10
	movabsq	$3660068268593165, %rbx
	subq	%r10, %rbx
	movl	%ebx, %r10d
	shrq	$32, %rbx
	movq	%rbx, %rbp
	imulq	%r12, %rbp
	imulq	%r11, %rbx
	shrq	$32, %rbx
	imulq	%r12, %r10
	shrq	$32, %r10
	addq	%rbp, %r10
	addq	%rbx, %r10
	movabsq	$153722867280912930, %rbx
	subq	%r10, %rbx
	movl	%ebx, %r10d
	shrq	$32, %rbx
	movq	%rbx, %rbp
	imulq	%r12, %rbp
	imulq	%r11, %rbx
	shrq	$32, %rbx
	imulq	%r12, %r10
	shrq	$32, %r10
	addq	%rbp, %r10
	addq	%rbx, %r10
	movabsq	$3074457345618258602, %rbx
	subq	%r10, %rbx
	movl	%r8d, %r10d
	movl	%ebx, %ebp
	shrq	$32, %rbx
	imulq	%rbx, %r10
	shrq	$32, %r8
	imulq	%r8, %rbp
	imulq	%rbx, %r8
	shrq	$32, %r10
	shrq	$32, %rbp
	addq	%rbp, %r8
	addq	%r10, %r8
	movabsq	$549755813888, %r10
	leaq	(%r10,%rdi,2), %rdi
	subq	%r8, %rdi
	shrq	$40, %rdi
	movl	%edi, %ebp
	negl	%ebp
	testq	%r9, %rdx
	movq	-112(%rsp), %r9
	movl	(%r9,%rax,8), %r8d
	cmovel	%edi, %ebp
	movl	%r8d, %edi
	andl	$2147483647, %edi
	cmpl	$1317011457, %edi
	cmovael	%r14d, %r8d
	vmovd	%r8d, %xmm0
	vcvttss2si	%xmm0, %ebx
	vcvttps2dq	%xmm0, %xmm0
	vcvtdq2ps	%xmm0, %xmm0
	vextractps	$0, %xmm0, %r8d
	vmovdqu	4(%r9,%rax,8), %xmm2
	vpand	16(%rsp), %xmm2, %xmm0
	vpcmpgtd	(%rsp), %xmm0, %xmm0
	andl	$2147483647, %r8d
	xorl	%edi, %r8d
	movl	%r13d, %edi
	notl	%edi
	testl	$2139095040, %edi
	vmovmskps	%xmm0, %edi
	setne	%r10b
	orl	%ebx, %edi
	orl	%r8d, %edi
	sete	%r8b
	andb	%r10b, %r8b
	movq	-16(%rsp), %rdi
	movq	-56(%rsp), %r10
	addq	%r10, %rdi
	vmovss	.LCPI0_2(%rip), %xmm0
	vmulss	16(%r9,%rax,8), %xmm0, %xmm1
	vxorps	%xmm0, %xmm0, %xmm0
	vmovss	%xmm1, -60(%rsp)
	testb	%r8b, %r8b
	je	.LBB0_6
	jne	.LBB0_8
.LBB0_9:
	jne	.LBB0_10
.LBB0_11:
	vmovaps	%xmm4, %xmm3
	jne	.LBB0_13
	jmp	.LBB0_14
	.p2align	4
.LBB0_6:
	vxorps	%xmm1, %xmm1, %xmm1
	je	.LBB0_9
.LBB0_8:
	movq	-112(%rsp), %r9
	vmovss	.LCPI0_2(%rip), %xmm0
	vmulss	12(%r9,%rax,8), %xmm0, %xmm0
	je	.LBB0_11
.LBB0_10:
	movq	-112(%rsp), %r9
	vaddss	8(%r9,%rax,8), %xmm4, %xmm3
	je	.LBB0_14
.LBB0_13:
	vaddss	%xmm4, %xmm2, %xmm4
.LBB0_14:
	shrl	$29, %ecx
	imulq	$211597908, %r12, %rax
	shrq	$32, %rax
	negq	%rax
	movl	$2433043071, %r9d
	addq	%r9, %rax
	addq	$1718037885, %rax
	imulq	%r12, %rax
	shrq	$32, %rax
	addq	%rcx, %rax
	leaq	(%rax,%r12,8), %rax
	movabsq	$5083428150823, %rcx
	subq	%rax, %rcx
	movl	%ecx, %eax
	shrq	$32, %rcx
	movq	%rcx, %r10
	imulq	%r12, %r10
	imulq	%r11, %rcx
	shrq	$32, %rcx
	imulq	%r12, %rax
	shrq	$32, %rax
	addq	%r10, %rax
	addq	%rcx, %rax
	movabsq	$457508533574145, %rcx
	subq	%rax, %rcx
	movl	%ecx, %eax
	shrq	$32, %rcx
	movq	%rcx, %r10
	imulq	%r12, %r10
	imulq	%r11, %rcx
	shrq	$32, %rcx
	imulq	%r12, %rax
	shrq	$32, %rax
	addq	%r10, %rax
	addq	%rcx, %rax
	movabsq	$25620477880152155, %rcx
	subq	%rax, %rcx
	movl	%ecx, %eax
	shrq	$32, %rcx
	movq	%rcx, %r10
	imulq	%r12, %r10
	imulq	%r11, %rcx
	shrq	$32, %rcx
	imulq	%r12, %rax
	shrq	$32, %rax
	addq	%r10, %rax
	addq	%rcx, %rax
	movabsq	$768614336404564650, %rcx
	subq	%rax, %rcx
	movl	%ecx, %eax
	shrq	$32, %rcx
	movq	%rcx, %r10
	imulq	%r12, %r10
	imulq	%r11, %rcx
	shrq	$32, %rcx
	imulq	%r12, %rax
	shrq	$32, %rax
	addq	%r10, %rax
	addq	%rcx, %rax
	movabsq	$9223372036854775807, %rcx
	xorq	%rcx, %rax
	movl	%eax, %ecx
	shrq	$32, %rax
	movq	%rax, %r10
	imulq	%r12, %r10
	imulq	%r12, %rcx
	imulq	%r11, %rax
	movabsq	$2305843009213693952, %r9
	addq	%r9, %rdx
	shrq	$32, %rax
	movabsq	$549755813888, %r9
	addq	%r9, %r10
	addq	%rax, %r10
	movq	%rdx, %rax
	sarq	$63, %rax
	orl	$1, %eax
	shrq	$32, %rcx
	addq	%rcx, %r10
	shrq	$40, %r10
	movl	$16777216, %ecx
	subl	%r10d, %ecx
	movl	%ebp, %r10d
	negl	%r10d
	btq	$62, %rdx
	cmovael	%ecx, %r10d
	cmovael	%ebp, %ecx
	imull	%eax, %r10d
	vcvtsi2ss	%r10d, %xmm15, %xmm2
	movl	%eax, %edx
	negl	%edx
	testl	%r13d, %r13d
	cmovsl	%eax, %edx
	imull	%ecx, %edx
	vcvtsi2ss	%edx, %xmm15, %xmm5
	addl	-92(%rsp), %ebx
	shll	$2, %ebx
	vmovd	%ebx, %xmm6
	vmovss	.LCPI0_4(%rip), %xmm7
	vmulss	%xmm7, %xmm2, %xmm8
	vmulss	%xmm7, %xmm5, %xmm7
	vaddss	%xmm1, %xmm1, %xmm1
	vmovss	.LCPI0_2(%rip), %xmm5
	vmulss	%xmm5, %xmm1, %xmm9
	vaddss	%xmm0, %xmm0, %xmm1
	vmulss	%xmm5, %xmm1, %xmm1
	vbroadcastss	%xmm0, %ymm0
	vbroadcastss	%xmm1, %ymm2
	vmulps	.LCPI0_5(%rip), %ymm2, %ymm2
	vsubps	%ymm0, %ymm2, %ymm0
	vmulss	%xmm5, %xmm1, %xmm1
	vbroadcastss	%xmm1, %ymm1
	vaddps	%ymm0, %ymm1, %ymm0
	vmovaps	%xmm7, 32(%rsp)
	vbroadcastss	%xmm7, %ymm1
	vmulps	%ymm1, %ymm0, %ymm1
	vmovups	%ymm1, 224(%rsp)
	vmovaps	%xmm8, 48(%rsp)
	vbroadcastss	%xmm8, %ymm1
	vmulps	%ymm1, %ymm0, %ymm0
	vmovups	%ymm0, 192(%rsp)
	vmovss	%xmm9, -64(%rsp)
	vmulss	%xmm5, %xmm9, %xmm0
	vmovss	%xmm0, -68(%rsp)
	vbroadcastss	%xmm3, %ymm0
	vmovups	%ymm0, 160(%rsp)
	vbroadcastss	%xmm4, %ymm0
	vmovups	%ymm0, 128(%rsp)
	movzbl	%r8b, %eax
	shlq	$4, %rdi
	addq	-32(%rsp), %rdi
	vpbroadcastd	%xmm6, %ymm0
	vmovdqu	%ymm0, 96(%rsp)
	jmp	.LBB0_15
	.p2align	4
.LBB0_21:
	incl	%r14d
	cmpl	%esi, %r14d
	je	.LBB0_22
.LBB0_15:
	xorl	%ecx, %ecx
	xorl	%edx, %edx
	.p2align	4
.LBB0_16:
	testl	%eax, %eax
	je	.LBB0_17
	vcvtsi2ss	%edx, %xmm14, %xmm0
	vmulss	-64(%rsp), %xmm0, %xmm0
	vsubss	-60(%rsp), %xmm0, %xmm0
	vaddss	-68(%rsp), %xmm0, %xmm0
	vmulss	48(%rsp), %xmm0, %xmm1
	vbroadcastss	%xmm1, %ymm1
	vsubps	224(%rsp), %ymm1, %ymm1
	vaddps	160(%rsp), %ymm1, %ymm1
	vmovups	%ymm1, 64(%rsp)
	vmulss	32(%rsp), %xmm0, %xmm0
	vbroadcastss	%xmm0, %ymm0
	vaddps	192(%rsp), %ymm0, %ymm0
	vaddps	128(%rsp), %ymm0, %ymm4
	vmovups	%ymm4, 256(%rsp)
	vbroadcastss	.LCPI0_8(%rip), %ymm3
	vminps	%ymm3, %ymm1, %ymm0
	vxorps	%xmm2, %xmm2, %xmm2
	vmaxps	%ymm2, %ymm0, %ymm10
	vroundps	$1, %ymm10, %ymm11
	vminps	%ymm3, %ymm4, %ymm0
	vmaxps	%ymm2, %ymm0, %ymm0
	vroundps	$1, %ymm0, %ymm1
	vsubps	%ymm1, %ymm0, %ymm8
	vsubps	%ymm0, %ymm1, %ymm0
	vaddps	%ymm3, %ymm0, %ymm9
	vsubps	%ymm10, %ymm11, %ymm0
	vaddps	%ymm3, %ymm0, %ymm14
	vmulps	%ymm9, %ymm14, %ymm12
	vcvttps2dq	%ymm1, %ymm15
	vxorps	%xmm0, %xmm0, %xmm0
	vpcmpgtd	%ymm0, %ymm15, %ymm13
	vcvttps2dq	%ymm11, %ymm6
	vpcmpgtd	%ymm0, %ymm6, %ymm1
	vpbroadcastd	.LCPI0_9(%rip), %ymm0
	vpand	%ymm0, %ymm1, %ymm1
	vmovdqu	96(%rsp), %ymm5
	vpor	%ymm5, %ymm1, %ymm1
	vpsubd	%ymm13, %ymm1, %ymm4
	vmovd	%xmm4, %r8d
	movslq	%r8d, %r8
	vpextrd	$1, %xmm4, %r10d
	movslq	%r10d, %r10
	vpextrd	$2, %xmm4, %r11d
	vpextrd	$3, %xmm4, %ebx
	movslq	%r11d, %r11
	vextracti128	$1, %ymm4, %xmm4
	vmovd	%xmm4, %ebp
	movslq	%ebp, %r12
	vpextrd	$1, %xmm4, %ebp
	vpextrd	$2, %xmm4, %r13d
	movslq	%ebp, %rbp
	movslq	%r13d, %r13
	vpextrd	$3, %xmm4, %r9d
	movslq	%r9d, %r9
	vmovss	(%r15,%r12,4), %xmm4
	vinsertps	$16, (%r15,%rbp,4), %xmm4, %xmm4
	vinsertps	$32, (%r15,%r13,4), %xmm4, %xmm4
	vinsertps	$48, (%r15,%r9,4), %xmm4, %xmm4
	movslq	%ebx, %r9
	vmovss	(%r15,%r8,4), %xmm3
	vinsertps	$16, (%r15,%r10,4), %xmm3, %xmm3
	vinsertps	$32, (%r15,%r11,4), %xmm3, %xmm3
	vinsertps	$48, (%r15,%r9,4), %xmm3, %xmm3
	vpcmpeqd	%ymm7, %ymm7, %ymm7
	vpcmpgtd	%ymm7, %ymm15, %ymm15
	vinsertf128	$1, %xmm4, %ymm3, %ymm3
	vpsubd	%ymm15, %ymm1, %ymm1
	vmovd	%xmm1, %r8d
	movslq	%r8d, %r8
	vpextrd	$1, %xmm1, %r9d
	movslq	%r9d, %r9
	vpextrd	$2, %xmm1, %r10d
	vpextrd	$3, %xmm1, %r11d
	movslq	%r10d, %r10
	vextracti128	$1, %ymm1, %xmm1
	vmovd	%xmm1, %ebx
	movslq	%ebx, %rbx
	vpextrd	$1, %xmm1, %ebp
	vpextrd	$2, %xmm1, %r12d
	movslq	%ebp, %r13
	movslq	%r12d, %r12
	vpextrd	$3, %xmm1, %ebp
	movslq	%ebp, %rbp
	vmovss	(%r15,%rbx,4), %xmm1
	vinsertps	$16, (%r15,%r13,4), %xmm1, %xmm1
	vinsertps	$32, (%r15,%r12,4), %xmm1, %xmm1
	vinsertps	$48, (%r15,%rbp,4), %xmm1, %xmm1
	movslq	%r11d, %r11
	vmovss	(%r15,%r8,4), %xmm4
	vinsertps	$16, (%r15,%r9,4), %xmm4, %xmm4
	vinsertps	$32, (%r15,%r10,4), %xmm4, %xmm4
	vinsertps	$48, (%r15,%r11,4), %xmm4, %xmm4
	vmulps	%ymm3, %ymm12, %ymm3
	vinsertf128	$1, %xmm1, %ymm4, %ymm12
	vmulps	%ymm14, %ymm8, %ymm1
	vfmadd213ps	%ymm3, %ymm1, %ymm12
	vsubps	%ymm11, %ymm10, %ymm10
	vmulps	%ymm8, %ymm10, %ymm8
	vpxor	%ymm7, %ymm6, %ymm1
	vpsrld	$30, %ymm1, %ymm1
	vpand	%ymm0, %ymm1, %ymm0
	vpor	%ymm5, %ymm0, %ymm0
	vpsubd	%ymm13, %ymm0, %ymm1
	vmovd	%xmm1, %r8d
	movslq	%r8d, %r8
	vpextrd	$1, %xmm1, %r9d
	movslq	%r9d, %r9
	vpextrd	$2, %xmm1, %r10d
	vpextrd	$3, %xmm1, %r11d
	movslq	%r10d, %r10
	vextracti128	$1, %ymm1, %xmm1
	vmovd	%xmm1, %ebx
	movslq	%ebx, %rbx
	vpextrd	$1, %xmm1, %ebp
	vpextrd	$2, %xmm1, %r12d
	movslq	%ebp, %r13
	movslq	%r12d, %r12
	vpextrd	$3, %xmm1, %ebp
	movslq	%ebp, %rbp
	vmovss	(%r15,%rbx,4), %xmm1
	vinsertps	$16, (%r15,%r13,4), %xmm1, %xmm1
	vinsertps	$32, (%r15,%r12,4), %xmm1, %xmm1
	vinsertps	$48, (%r15,%rbp,4), %xmm1, %xmm3
	movslq	%r11d, %r11
	vmovss	(%r15,%r8,4), %xmm1
	vinsertps	$16, (%r15,%r9,4), %xmm1, %xmm1
	vinsertps	$32, (%r15,%r10,4), %xmm1, %xmm1
	vinsertps	$48, (%r15,%r11,4), %xmm1, %xmm4
	vmulps	%ymm9, %ymm10, %ymm1
	vinsertf128	$1, %xmm3, %ymm4, %ymm3
	vpsubd	%ymm15, %ymm0, %ymm0
	vmovd	%xmm0, %r8d
	movslq	%r8d, %r8
	vpextrd	$1, %xmm0, %r9d
	movslq	%r9d, %r9
	vpextrd	$2, %xmm0, %r10d
	vpextrd	$3, %xmm0, %r11d
	movslq	%r10d, %r10
	vextracti128	$1, %ymm0, %xmm0
	vmovd	%xmm0, %ebx
	movslq	%ebx, %rbx
	vpextrd	$1, %xmm0, %ebp
	vpextrd	$2, %xmm0, %r12d
	movslq	%ebp, %r13
	movslq	%r12d, %r12
	vpextrd	$3, %xmm0, %ebp
	movslq	%ebp, %rbp
	vmovss	(%r15,%rbx,4), %xmm0
	vinsertps	$16, (%r15,%r13,4), %xmm0, %xmm0
	vinsertps	$32, (%r15,%r12,4), %xmm0, %xmm0
	vinsertps	$48, (%r15,%rbp,4), %xmm0, %xmm0
	movslq	%r11d, %r11
	vmovss	(%r15,%r8,4), %xmm4
	vinsertps	$16, (%r15,%r9,4), %xmm4, %xmm4
	vinsertps	$32, (%r15,%r10,4), %xmm4, %xmm4
	vinsertps	$48, (%r15,%r11,4), %xmm4, %xmm4
	vmulps	%ymm3, %ymm1, %ymm1
	vinsertf128	$1, %xmm0, %ymm4, %ymm0
	vfmadd213ps	%ymm1, %ymm8, %ymm0
	vbroadcastss	.LCPI0_6(%rip), %ymm4
	vmovups	64(%rsp), %ymm6
	vcmpleps	%ymm6, %ymm4, %ymm1
	vbroadcastss	.LCPI0_7(%rip), %ymm5
	vcmpleps	%ymm5, %ymm6, %ymm3
	vandps	%ymm3, %ymm1, %ymm1
	vmovups	256(%rsp), %ymm6
	vcmpleps	%ymm6, %ymm4, %ymm3
	vcmpleps	%ymm5, %ymm6, %ymm4
	vandps	%ymm4, %ymm3, %ymm3
	vandps	%ymm3, %ymm1, %ymm1
	vaddps	%ymm0, %ymm12, %ymm0
	vandps	%ymm0, %ymm1, %ymm0
	movl	%eax, %r8d
	.p2align	4
.LBB0_19:
	vaddps	%ymm0, %ymm2, %ymm2
	decl	%r8d
	jne	.LBB0_19
.LBB0_20:
	addl	%edx, %edx
	vmovlps	%xmm2, (%rdi,%rdx,4)
	movl	$1, %edx
	testb	$1, %cl
	movb	$1, %cl
	je	.LBB0_16
	jmp	.LBB0_21
.LBB0_17:
	vxorps	%xmm2, %xmm2, %xmm2
	jmp	.LBB0_20
.LBB0_24:
	cmpl	$0, -100(%rsp)
	setne	%cl
	cmpl	$0, -88(%rsp)
	setle	%dl
	testl	%r10d, %r10d
	setle	%sil
	xorl	%eax, %eax
	orb	%cl, %dl
	orb	%sil, %dl
	movq	-112(%rsp), %r11
	jne	.LBB0_30
	andl	$2147483647, %r10d
	shlq	$3, %r10
	leaq	(%r10,%r10,2), %rcx
	xorl	%edx, %edx
	vpbroadcastd	.LCPI0_0(%rip), %xmm0
	vpbroadcastd	.LCPI0_1(%rip), %xmm1
	xorl	%esi, %esi
	xorl	%edi, %edi
	jmp	.LBB0_26
	.p2align	4
.LBB0_28:
	movl	$5, %r8d
.LBB0_29:
	vpand	4(%r11,%rsi), %xmm0, %xmm2
	vpcmpgtd	%xmm1, %xmm2, %xmm2
	vtestps	%xmm2, %xmm2
	cmovel	%r8d, %eax
	cmpl	%eax, %edi
	cmoval	%edi, %eax
	addq	$24, %rsi
	movl	%eax, %edi
	cmpq	%rsi, %rcx
	je	.LBB0_30
.LBB0_26:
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
	jne	.LBB0_28
	movb	%r9b, %r8b
	leal	(%r8,%r8,4), %r8d
	jmp	.LBB0_29
.LBB0_30:
	addq	$296, %rsp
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
	.size	python_poolgen_roi_align_x86_avx2, .Lfunc_end0-python_poolgen_roi_align_x86_avx2
	.cfi_endproc
	.section	.text.python_poolgen_roi_align_x86_avx2_tasks,"ax",@progbits
	.globl	python_poolgen_roi_align_x86_avx2_tasks
	.p2align	4
	.type	python_poolgen_roi_align_x86_avx2_tasks,@function
python_poolgen_roi_align_x86_avx2_tasks:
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
	.size	python_poolgen_roi_align_x86_avx2_tasks, .Lfunc_end1-python_poolgen_roi_align_x86_avx2_tasks
	.cfi_endproc
	.section	".note.GNU-stack","",@progbits
	.hidden	python_poolgen_roi_align_x86_avx2
	.hidden	python_poolgen_roi_align_x86_avx2_tasks
	.section	.note.gnu.property,"a",@note
	.p2align	3
	.long	4, 16, 5
	.asciz	"GNU"
	.long	0xc0000002, 4, 3, 0
