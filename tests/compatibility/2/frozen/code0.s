	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	0xff800000
	.section	.text.sample_poolgen_code0_case5,"ax",@progbits
	.globl	sample_poolgen_code0_case5
	.p2align	4
	.type	sample_poolgen_code0_case5,@function
sample_poolgen_code0_case5:
	cmpl	%ecx, %r8d
	jle	.LBB0_42
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$64, %rsp
	movl	%ecx, %r14d
	movl	8(%rdx), %eax
	cmpl	%r8d, %eax
	cmovll	%eax, %r8d
	cmpl	%eax, %ecx
	jge	.LBB0_41
	movq	88(%rdx), %rsi
	movq	32(%rdx), %rax
	movq	16(%rdx), %rcx
	movq	%rax, -128(%rsp)
	testl	%eax, %eax
	setle	%al
	movq	%rcx, -112(%rsp)
	testl	%ecx, %ecx
	setle	%cl
	movq	%rsi, -120(%rsp)
	testl	%esi, %esi
	setle	%sil
	orb	%al, %sil
	orb	%cl, %sil
	je	.LBB0_3
.LBB0_41:
	addq	$64, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
.LBB0_42:
	xorl	%eax, %eax
	retq
.LBB0_3:
	movq	352(%rdx), %rax
	movq	344(%rdx), %r15
	movq	96(%rdx), %rbx
	movq	8(%rdi), %rcx
	movq	%rcx, -96(%rsp)
	decl	%r8d
	movq	336(%rdx), %rcx
	shlq	$2, %rcx
	movq	%rcx, -104(%rsp)
	testl	%ebx, %ebx
	jle	.LBB0_4
	movl	%r8d, %ebp
	movq	40(%rdx), %rcx
	movq	%rcx, 48(%rsp)
	testl	%ecx, %ecx
	jle	.LBB0_14
	movl	320(%rdx), %ecx
	movl	%ecx, -84(%rsp)
	movq	312(%rdx), %rsi
	movq	120(%rdx), %rcx
	movq	%rcx, 16(%rsp)
	movq	112(%rdx), %r12
	movq	104(%rdx), %rcx
	movq	%rcx, 8(%rsp)
	movl	80(%rdx), %r10d
	movq	64(%rdx), %r9
	movl	56(%rdx), %r11d
	movq	48(%rdx), %rcx
	movq	%rcx, -24(%rsp)
	movq	(%rdi), %rcx
	movq	%rcx, -64(%rsp)
	movq	24(%rdx), %rcx
	movq	304(%rdx), %rdx
	shlq	$2, %rdx
	movq	%rdx, -72(%rsp)
	movslq	%ecx, %rdx
	decq	%rdx
	movslq	%esi, %rsi
	andl	$2147483647, %ebx
	movq	-112(%rsp), %r8
	andl	$2147483647, %r8d
	movq	%r8, -112(%rsp)
	cltq
	movq	%rax, (%rsp)
	movq	-120(%rsp), %rax
	andl	$2147483647, %eax
	movq	%rax, -120(%rsp)
	movslq	%r15d, %rax
	movq	%rax, -32(%rsp)
	movq	-128(%rsp), %rax
	andl	$2147483647, %eax
	movq	%rax, -128(%rsp)
	movslq	%r14d, %rax
	movslq	%ebp, %rdi
	movq	%rdi, -48(%rsp)
	negl	%r9d
	movq	%r9, -56(%rsp)
	vmovss	.LCPI0_0(%rip), %xmm0
	vpcmpeqd	%xmm1, %xmm1, %xmm1
	movq	%rax, -40(%rsp)
	jmp	.LBB0_24
	.p2align	4
.LBB0_40:
	movq	-80(%rsp), %rax
	cmpq	-48(%rsp), %rax
	leaq	1(%rax), %rax
	je	.LBB0_41
.LBB0_24:
	movq	%rax, -80(%rsp)
	cmpq	-40(%rsp), %rax
	jl	.LBB0_40
	movq	-104(%rsp), %rdi
	movq	-80(%rsp), %rax
	imulq	%rax, %rdi
	addq	-96(%rsp), %rdi
	movq	%rdi, -16(%rsp)
	movq	-72(%rsp), %rdi
	imulq	%rax, %rdi
	addq	-64(%rsp), %rdi
	movq	%rdi, 56(%rsp)
	movq	-56(%rsp), %rax
	movl	%eax, %r14d
	xorl	%eax, %eax
	jmp	.LBB0_26
	.p2align	4
.LBB0_39:
	movq	-8(%rsp), %rax
	incq	%rax
	addl	-24(%rsp), %r14d
	cmpq	-128(%rsp), %rax
	je	.LBB0_40
.LBB0_26:
	movq	%rax, -8(%rsp)
	imulq	-32(%rsp), %rax
	movq	-16(%rsp), %rdi
	leaq	(%rdi,%rax,4), %rax
	movq	%rax, 24(%rsp)
	xorl	%eax, %eax
	jmp	.LBB0_27
	.p2align	4
.LBB0_38:
	movq	32(%rsp), %rax
	incq	%rax
	cmpq	-120(%rsp), %rax
	je	.LBB0_39
.LBB0_27:
	movl	%eax, %r8d
	imull	8(%rsp), %r8d
	subl	16(%rsp), %r8d
	movq	%rax, 32(%rsp)
	imulq	(%rsp), %rax
	movq	24(%rsp), %rdi
	leaq	(%rdi,%rax,4), %rax
	movq	%rax, 40(%rsp)
	xorl	%r13d, %r13d
	jmp	.LBB0_28
	.p2align	4
.LBB0_37:
	movq	40(%rsp), %rax
	vmovss	%xmm2, (%rax,%r13,4)
	incq	%r13
	cmpq	-112(%rsp), %r13
	je	.LBB0_38
.LBB0_28:
	xorl	%r9d, %r9d
	vmovaps	%xmm0, %xmm2
	jmp	.LBB0_29
	.p2align	4
.LBB0_36:
	vmaxss	%xmm3, %xmm2, %xmm3
	vcmpunordss	%xmm2, %xmm2, %xmm2
	vblendvps	%xmm2, %xmm1, %xmm3, %xmm2
	incq	%r9
	cmpq	%rbx, %r9
	je	.LBB0_37
.LBB0_29:
	movl	%r9d, %eax
	imull	%r12d, %eax
	addl	%r8d, %eax
	sets	%dil
	cmpl	%r10d, %eax
	setge	%bpl
	orb	%dil, %bpl
	vmovaps	%xmm0, %xmm3
	jne	.LBB0_36
	imull	-84(%rsp), %eax
	addl	%r13d, %eax
	cltq
	movq	56(%rsp), %rdi
	leaq	(%rdi,%rax,4), %r15
	movl	%r14d, %eax
	movq	48(%rsp), %rdi
	movl	%edi, %ebp
	vmovaps	%xmm0, %xmm3
	jmp	.LBB0_31
	.p2align	4
.LBB0_35:
	vmaxss	%xmm5, %xmm3, %xmm4
	vcmpunordss	%xmm3, %xmm3, %xmm3
	vblendvps	%xmm3, %xmm1, %xmm4, %xmm3
	addl	%r11d, %eax
	decl	%ebp
	je	.LBB0_36
.LBB0_31:
	testl	%eax, %eax
	movl	$0, %edi
	cmovgl	%eax, %edi
	cmpq	%rdi, %rdx
	cmovlq	%rdx, %rdi
	vmovaps	%xmm0, %xmm4
	testl	%eax, %eax
	js	.LBB0_33
	imulq	%rsi, %rdi
	vmovss	(%r15,%rdi,4), %xmm4
.LBB0_33:
	vmovaps	%xmm0, %xmm5
	cmpl	%ecx, %eax
	jge	.LBB0_35
	vmovaps	%xmm4, %xmm5
	jmp	.LBB0_35
.LBB0_4:
	movq	-112(%rsp), %rcx
	andl	$2147483647, %ecx
	movq	%rcx, -112(%rsp)
	cltq
	movq	-120(%rsp), %rcx
	andl	$2147483647, %ecx
	movq	%rcx, -120(%rsp)
	movslq	%r15d, %rcx
	movq	-128(%rsp), %rdx
	andl	$2147483647, %edx
	movq	%rdx, -128(%rsp)
	movslq	%r14d, %rdx
	movslq	%r8d, %rsi
	shlq	$2, %rcx
	shlq	$2, %rax
	movq	%rdx, %rdi
.LBB0_5:
	cmpq	%rdx, %rdi
	jl	.LBB0_12
	movq	-104(%rsp), %r8
	imulq	%rdi, %r8
	addq	-96(%rsp), %r8
	xorl	%r9d, %r9d
.LBB0_7:
	movq	%r8, %r10
	xorl	%r11d, %r11d
.LBB0_8:
	xorl	%ebx, %ebx
.LBB0_9:
	movl	$-8388608, (%r10,%rbx,4)
	incq	%rbx
	cmpq	%rbx, -112(%rsp)
	jne	.LBB0_9
	incq	%r11
	addq	%rax, %r10
	cmpq	-120(%rsp), %r11
	jne	.LBB0_8
	incq	%r9
	addq	%rcx, %r8
	cmpq	-128(%rsp), %r9
	jne	.LBB0_7
.LBB0_12:
	cmpq	%rsi, %rdi
	leaq	1(%rdi), %rdi
	jne	.LBB0_5
	jmp	.LBB0_41
.LBB0_14:
	movq	-112(%rsp), %rcx
	andl	$2147483647, %ecx
	movq	%rcx, -112(%rsp)
	cltq
	movq	-120(%rsp), %rcx
	andl	$2147483647, %ecx
	movq	%rcx, -120(%rsp)
	movslq	%r15d, %rcx
	movq	-128(%rsp), %rdx
	andl	$2147483647, %edx
	movq	%rdx, -128(%rsp)
	movslq	%r14d, %rdx
	movslq	%ebp, %rsi
	shlq	$2, %rcx
	shlq	$2, %rax
	movq	%rdx, %rdi
.LBB0_15:
	cmpq	%rdx, %rdi
	jl	.LBB0_22
	movq	-104(%rsp), %r8
	imulq	%rdi, %r8
	addq	-96(%rsp), %r8
	xorl	%r9d, %r9d
.LBB0_17:
	movq	%r8, %r10
	xorl	%r11d, %r11d
.LBB0_18:
	xorl	%ebx, %ebx
.LBB0_19:
	movl	$-8388608, (%r10,%rbx,4)
	incq	%rbx
	cmpq	%rbx, -112(%rsp)
	jne	.LBB0_19
	incq	%r11
	addq	%rax, %r10
	cmpq	-120(%rsp), %r11
	jne	.LBB0_18
	incq	%r9
	addq	%rcx, %r8
	cmpq	-128(%rsp), %r9
	jne	.LBB0_17
.LBB0_22:
	cmpq	%rsi, %rdi
	leaq	1(%rdi), %rdi
	jne	.LBB0_15
	jmp	.LBB0_41
.Lfunc_end0:
	.size	sample_poolgen_code0_case5, .Lfunc_end0-sample_poolgen_code0_case5
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI1_0:
	.long	0xff800000
	.section	.text.sample_poolgen_code0_case4,"ax",@progbits
	.globl	sample_poolgen_code0_case4
	.p2align	4
	.type	sample_poolgen_code0_case4,@function
sample_poolgen_code0_case4:
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$280, %rsp
	movq	%rdx, %r9
	movl	88(%rdx), %eax
	movl	32(%rdx), %edx
	movl	16(%r9), %r10d
	movq	%r10, 104(%rsp)
	addl	$63, %r10d
	movl	%r10d, -100(%rsp)
	sarl	$6, %r10d
	movq	%rax, 120(%rsp)
	addl	$63, %eax
	movl	%eax, -104(%rsp)
	sarl	$6, %eax
	movl	%eax, %ebp
	movq	%rdx, 112(%rsp)
	imull	%edx, %eax
	movl	%r10d, %ebx
	imull	%r10d, %eax
	cmpl	$2, %eax
	movl	$1, %r10d
	movl	%eax, -8(%rsp)
	cmovgel	%eax, %r10d
	movq	8(%r9), %r12
	movslq	%r12d, %rax
	movq	%r10, %rdx
	imulq	%rax, %rdx
	cmpq	$1073741825, %rdx
	movl	$1, %eax
	cmovgel	%eax, %r10d
	movq	%r10, -48(%rsp)
	movq	%r8, 88(%rsp)
	movl	%ecx, -108(%rsp)
	cmpl	%ecx, %r8d
	jle	.LBB1_30
	movl	-108(%rsp), %eax
	movl	%eax, %r11d
	sarl	$31, %r11d
	subl	%r11d, %eax
	cltd
	movq	-48(%rsp), %r8
	idivl	%r8d
	movl	%eax, %r14d
	xorl	%ecx, %ecx
	movq	88(%rsp), %rax
	testl	%eax, %eax
	setle	%cl
	addl	%ecx, %eax
	decl	%eax
	cltd
	idivl	%r8d
	leal	(%r14,%r11), %edx
	subl	%ecx, %eax
	decl	%r12d
	cmpl	%eax, %r12d
	cmovgel	%eax, %r12d
	cmpl	%r12d, %edx
	jg	.LBB1_30
	movl	120(%r9), %r10d
	movl	112(%r9), %ecx
	movl	96(%r9), %eax
	movq	304(%r9), %rdx
	movq	336(%r9), %r8
	shlq	$2, %r8
	movq	%r8, 192(%rsp)
	shlq	$2, %rdx
	movq	%rdx, 200(%rsp)
	addq	$63, %rsi
	andq	$-64, %rsi
	movq	%rsi, -16(%rsp)
	movq	%rax, 152(%rsp)
	decl	%eax
	movl	%eax, %edx
	imull	%ecx, %edx
	movq	104(%rsp), %r8
	leal	1(%r8), %esi
	sarl	%esi
	movl	%esi, 56(%rsp)
	movl	%ecx, %esi
	sarl	$31, %esi
	andl	%esi, %edx
	subl	%r10d, %edx
	movl	%edx, 60(%rsp)
	xorl	%edx, %edx
	testl	%ecx, %ecx
	movl	%eax, %r15d
	cmovsl	%edx, %r15d
	andl	%eax, %esi
	imull	%ecx, %r15d
	subl	%r10d, %r15d
	movl	%r15d, 48(%rsp)
	movl	%ecx, 84(%rsp)
	imull	%ecx, %esi
	subl	%r10d, %esi
	movl	%esi, 52(%rsp)
	xorl	%eax, %eax
	cmpl	$64, -100(%rsp)
	setb	%al
	movl	%eax, %ecx
	negl	%ecx
	orl	%ebx, %ecx
	movl	%ecx, 44(%rsp)
	addl	%eax, %ebx
	movl	%ebx, 72(%rsp)
	xorl	%eax, %eax
	movl	-104(%rsp), %ecx
	cmpl	$64, %ecx
	setb	%al
	movl	%eax, %edx
	negl	%edx
	orl	%ebp, %edx
	movl	%edx, 40(%rsp)
	movl	%ebp, %edx
	addl	%eax, %ebp
	movl	%ebp, 68(%rsp)
	movl	%ecx, %eax
	sarl	$31, %eax
	xorl	%eax, %edx
	movl	%eax, %ecx
	notl	%ecx
	addl	%ecx, %edx
	movl	%edx, 36(%rsp)
	subl	%eax, %ecx
	movl	%ecx, 32(%rsp)
	xorl	%r13d, %r13d
	movq	112(%rsp), %rcx
	testl	%ecx, %ecx
	sete	%r13b
	movl	%ecx, %eax
	sarl	$31, %eax
	movl	%eax, %edx
	xorl	%ecx, %edx
	movl	%eax, %esi
	notl	%esi
	addl	%esi, %edx
	movl	%edx, 28(%rsp)
	subl	%eax, %esi
	movl	%esi, 24(%rsp)
	movslq	%r11d, %rax
	movslq	%r14d, %rbp
	addq	%rax, %rbp
	movq	352(%r9), %rax
	movl	344(%r9), %edx
	movl	%edx, 20(%rsp)
	movq	320(%r9), %rdx
	movq	312(%r9), %rsi
	movl	104(%r9), %r11d
	movq	80(%r9), %r15
	movl	64(%r9), %ebx
	movl	%ebx, 16(%rsp)
	movl	56(%r9), %ebx
	movl	%ebx, 12(%rsp)
	movl	48(%r9), %ebx
	movl	%ebx, 8(%rsp)
	movl	40(%r9), %ebx
	movl	%ebx, -80(%rsp)
	movq	24(%r9), %rbx
	movq	(%rdi), %r9
	movq	%r9, 184(%rsp)
	movq	8(%rdi), %rdi
	movq	%rdi, 176(%rsp)
	leal	(%rcx,%r13), %edi
	movl	%edi, 4(%rsp)
	negl	%r13d
	orl	%ecx, %r13d
	movq	%r13, 208(%rsp)
	movl	%r11d, -84(%rsp)
	shll	$6, %r11d
	movl	%r11d, (%rsp)
	movslq	%ebx, %r14
	decq	%r14
	movslq	%esi, %rdi
	movslq	%r15d, %r11
	decq	%r11
	movslq	%edx, %rcx
	movq	%rcx, 248(%rsp)
	cltq
	movq	%rax, 240(%rsp)
	movslq	%r12d, %rax
	movq	%rax, 168(%rsp)
	negl	%r10d
	movl	%r10d, 64(%rsp)
	vbroadcastss	.LCPI1_0(%rip), %xmm0
	vxorps	%xmm1, %xmm1, %xmm1
	leal	-2(%r8), %eax
	movl	%eax, -124(%rsp)
	movq	%r15, %r8
	leal	-1(%r15), %eax
	movl	%eax, -4(%rsp)
	movl	-48(%rsp), %eax
	movq	%rax, 160(%rsp)
	jmp	.LBB1_3
	.p2align	4
.LBB1_29:
	movq	96(%rsp), %rax
	cmpq	168(%rsp), %rax
	leaq	1(%rax), %rbp
	je	.LBB1_30
.LBB1_3:
	movq	%rbp, 96(%rsp)
	movl	%ebp, %eax
	imull	160(%rsp), %eax
	movl	-108(%rsp), %ecx
	subl	%eax, %ecx
	movl	%ecx, %edx
	sarl	$31, %edx
	andnl	%ecx, %edx, %esi
	movq	88(%rsp), %rcx
	subl	%eax, %ecx
	movl	-8(%rsp), %eax
	cmpl	%ecx, %eax
	cmovll	%eax, %ecx
	cmpl	$1, -48(%rsp)
	cmovel	%eax, %ecx
	movl	%ecx, 76(%rsp)
	cmpl	%ecx, %esi
	jge	.LBB1_29
	movq	192(%rsp), %rcx
	movq	96(%rsp), %rax
	imulq	%rax, %rcx
	addq	176(%rsp), %rcx
	movq	%rcx, 224(%rsp)
	movq	200(%rsp), %rcx
	imulq	%rax, %rcx
	addq	184(%rsp), %rcx
	movq	%rcx, 216(%rsp)
	jmp	.LBB1_5
	.p2align	4
.LBB1_28:
	movl	80(%rsp), %esi
	incl	%esi
	cmpl	76(%rsp), %esi
	je	.LBB1_29
.LBB1_5:
	movq	%r8, %r15
	movl	%esi, %eax
	cltd
	idivl	44(%rsp)
	movl	%edx, %r8d
	movl	%esi, 80(%rsp)
	movl	%esi, %eax
	cltd
	idivl	72(%rsp)
	movl	%eax, %r10d
	cmpl	$64, -100(%rsp)
	movl	$0, %esi
	cmovbl	%esi, %r8d
	cmovbl	%esi, %r10d
	movl	%r10d, %ecx
	sarl	$31, %ecx
	subl	%ecx, %r10d
	movl	%r10d, %eax
	cltd
	idivl	40(%rsp)
	movl	%edx, %ebp
	movl	%r10d, %eax
	cltd
	idivl	68(%rsp)
	movl	%eax, %r10d
	movl	%ecx, %r9d
	andl	36(%rsp), %r9d
	addl	%ebp, %r9d
	andl	32(%rsp), %ecx
	addl	%ecx, %r10d
	cmpl	$64, -104(%rsp)
	cmovbl	%esi, %r9d
	cmovbl	%esi, %r10d
	movl	%r10d, %ecx
	sarl	$31, %ecx
	subl	%ecx, %r10d
	movl	%r10d, %eax
	cltd
	idivl	208(%rsp)
	movl	%edx, %ebp
	movl	%ecx, %esi
	andl	28(%rsp), %esi
	movl	%r10d, %eax
	cltd
	idivl	4(%rsp)
	addl	%ebp, %esi
	andl	24(%rsp), %ecx
	addl	%eax, %ecx
	movq	112(%rsp), %rax
	testl	%eax, %eax
	cmovel	%eax, %esi
	movl	%esi, -92(%rsp)
	cmovel	%eax, %ecx
	movl	%ecx, -88(%rsp)
	movl	%r9d, %esi
	shll	$6, %esi
	leal	64(%rsi), %ecx
	movq	120(%rsp), %rax
	cmpl	%eax, %ecx
	cmovgel	%eax, %ecx
	movq	%r8, -24(%rsp)
	shll	$6, %r8d
	movl	-124(%rsp), %eax
	cmpl	%r8d, %eax
	movl	%r8d, %r12d
	cmovll	%eax, %r12d
	movq	%r8, 272(%rsp)
	leal	64(%r8), %r13d
	movq	104(%rsp), %rax
	cmpl	%eax, %r13d
	cmovgel	%eax, %r13d
	decl	%ecx
	movl	%ecx, %eax
	movl	-84(%rsp), %r8d
	imull	%r8d, %eax
	imull	(%rsp), %r9d
	testl	%r8d, %r8d
	movl	%esi, %edx
	cmovsl	%ecx, %edx
	movq	%rsi, 232(%rsp)
	cmovsl	%esi, %ecx
	movl	%r9d, -128(%rsp)
	cmovnsl	%r9d, %eax
	imull	%r8d, %ecx
	addl	48(%rsp), %ecx
	movl	%ecx, %esi
	sarl	$31, %esi
	andnl	%ecx, %esi, %esi
	movl	-4(%rsp), %r10d
	cmpl	%esi, %r10d
	cmovll	%r10d, %esi
	imull	%r8d, %edx
	addl	52(%rsp), %edx
	movl	%edx, %ecx
	sarl	$31, %ecx
	andnl	%edx, %ecx, %r9d
	cmpl	%r9d, %r10d
	cmovll	%r10d, %r9d
	addl	60(%rsp), %eax
	movl	%eax, %ecx
	sarl	$31, %ecx
	andnl	%eax, %ecx, %eax
	cmpl	%eax, %r9d
	cmovll	%r9d, %eax
	movl	%eax, -96(%rsp)
	leal	-2(%r13), %r10d
	cmpl	%r10d, %r12d
	movl	%r10d, %eax
	movq	%r12, -120(%rsp)
	cmovll	%r12d, %eax
	movl	%eax, -76(%rsp)
	subl	%r9d, %esi
	movl	12(%rsp), %r8d
	js	.LBB1_18
	movq	%r13, %rcx
	subl	-120(%rsp), %ecx
	incl	%ecx
	sarl	%ecx
	movq	%rcx, -72(%rsp)
	testl	%ecx, %ecx
	jle	.LBB1_18
	movl	%r9d, %eax
	subl	-96(%rsp), %eax
	cltq
	movq	%rax, 144(%rsp)
	movslq	-76(%rsp), %rax
	movq	%rax, 136(%rsp)
	movl	%esi, %eax
	movq	%rax, 128(%rsp)
	cmpl	$0, -80(%rsp)
	jle	.LBB1_8
	movl	-92(%rsp), %eax
	imull	8(%rsp), %eax
	subl	16(%rsp), %eax
	movl	%eax, -32(%rsp)
	movslq	%r9d, %rax
	movq	%rax, 264(%rsp)
	movslq	-88(%rsp), %rax
	movq	216(%rsp), %rcx
	leaq	(%rcx,%rax,4), %rax
	movq	%rax, 256(%rsp)
	xorl	%edx, %edx
	.p2align	4
.LBB1_13:
	movq	144(%rsp), %rax
	addq	%rdx, %rax
	shlq	$4, %rax
	leaq	(%rax,%rax,4), %rax
	subq	136(%rsp), %rax
	movq	264(%rsp), %rcx
	movq	%rdx, -40(%rsp)
	addq	%rdx, %rcx
	imulq	248(%rsp), %rcx
	movq	-16(%rsp), %rdx
	leaq	(%rdx,%rax,4), %rax
	movq	%rax, -56(%rsp)
	movq	256(%rsp), %rax
	leaq	(%rax,%rcx,4), %rax
	movq	%rax, -64(%rsp)
	xorl	%esi, %esi
	.p2align	4
.LBB1_14:
	movq	-120(%rsp), %rax
	leal	(%rax,%rsi,2), %eax
	cmpl	%eax, %r10d
	movl	%r10d, %r13d
	cmovll	%r10d, %eax
	movslq	%eax, %rcx
	movq	-64(%rsp), %rax
	leaq	(%rax,%rcx,4), %rax
	movl	-32(%rsp), %r12d
	movl	-80(%rsp), %ebp
	vmovaps	%xmm0, %xmm2
	.p2align	4
.LBB1_15:
	cmpl	%ebx, %r12d
	setl	%dl
	testl	%r12d, %r12d
	setns	%r9b
	movl	$0, %r10d
	cmovgl	%r12d, %r10d
	andb	%dl, %r9b
	cmpq	%r10, %r14
	cmovlq	%r14, %r10
	imulq	%rdi, %r10
	vmovsd	(%rax,%r10,4), %xmm3
	vmovd	%r9d, %xmm4
	vpbroadcastb	%xmm4, %xmm4
	vpslld	$31, %xmm4, %xmm4
	vblendvps	%xmm4, %xmm3, %xmm0, %xmm3
	vmaxps	%xmm3, %xmm2, %xmm3
	vcmpunordps	%xmm1, %xmm2, %xmm2
	vorps	%xmm3, %xmm2, %xmm2
	addl	%r8d, %r12d
	decl	%ebp
	jne	.LBB1_15
	movq	-56(%rsp), %rax
	vmovlps	%xmm2, (%rax,%rcx,4)
	incl	%esi
	cmpl	-72(%rsp), %esi
	movl	%r13d, %r10d
	jne	.LBB1_14
	movq	-40(%rsp), %rax
	cmpq	128(%rsp), %rax
	leaq	1(%rax), %rdx
	jne	.LBB1_13
.LBB1_18:
	movq	120(%rsp), %rax
	movq	232(%rsp), %r9
	subl	%r9d, %eax
	testl	%eax, %eax
	movl	$0, %ecx
	cmovgl	%eax, %ecx
	cmpl	$64, %ecx
	movl	$64, %edx
	cmovgel	%edx, %ecx
	testl	%eax, %eax
	movq	%r15, %r8
	jle	.LBB1_28
	movq	-24(%rsp), %rsi
	shll	$5, %esi
	movl	56(%rsp), %edx
	movq	%rsi, -24(%rsp)
	subl	%esi, %edx
	testl	%edx, %edx
	movl	$0, %esi
	cmovgl	%edx, %esi
	cmpl	$32, %esi
	movl	$32, %eax
	cmovgel	%eax, %esi
	movl	%esi, -56(%rsp)
	testl	%edx, %edx
	jle	.LBB1_28
	movl	-92(%rsp), %eax
	imull	20(%rsp), %eax
	addl	-88(%rsp), %eax
	movslq	-96(%rsp), %rdx
	movslq	%r9d, %rsi
	movq	%rsi, -72(%rsp)
	movslq	%eax, %rsi
	movl	%ecx, %eax
	movq	%rax, -32(%rsp)
	movq	224(%rsp), %rax
	leaq	(%rax,%rsi,4), %rax
	movq	%rax, -40(%rsp)
	movl	-128(%rsp), %eax
	addl	64(%rsp), %eax
	movl	%eax, -128(%rsp)
	xorl	%ecx, %ecx
	.p2align	4
.LBB1_21:
	movq	-72(%rsp), %rax
	movq	%rcx, -120(%rsp)
	addq	%rax, %rcx
	imulq	240(%rsp), %rcx
	movq	-40(%rsp), %rax
	leaq	(%rax,%rcx,4), %rax
	movq	%rax, -64(%rsp)
	movq	272(%rsp), %rax
	movl	%eax, %ecx
	movl	-56(%rsp), %esi
	cmpl	$0, 152(%rsp)
	jle	.LBB1_26
	xorl	%ebp, %ebp
	.p2align	4
.LBB1_23:
	movq	-24(%rsp), %rax
	leal	(%rax,%rbp), %esi
	addl	%esi, %esi
	movl	-124(%rsp), %eax
	cmpl	%esi, %eax
	cmovll	%eax, %esi
	movl	%esi, %ecx
	subl	-76(%rsp), %ecx
	movslq	%ecx, %rcx
	movq	-16(%rsp), %rax
	leaq	(%rax,%rcx,4), %r9
	movl	-128(%rsp), %ecx
	movq	152(%rsp), %rax
	movl	%eax, %r10d
	vmovaps	%xmm0, %xmm2
	movl	84(%rsp), %r13d
	.p2align	4
.LBB1_24:
	cmpl	%r8d, %ecx
	setl	%al
	testl	%ecx, %ecx
	setns	%r12b
	movl	$0, %r8d
	cmovgl	%ecx, %r8d
	andb	%al, %r12b
	cmpq	%r8, %r11
	cmovlq	%r11, %r8
	subq	%rdx, %r8
	leaq	(%r8,%r8,4), %rax
	movq	%r15, %r8
	shlq	$6, %rax
	vmovsd	(%r9,%rax), %xmm3
	vmovd	%r12d, %xmm4
	vpbroadcastb	%xmm4, %xmm4
	vpslld	$31, %xmm4, %xmm4
	vblendvps	%xmm4, %xmm3, %xmm0, %xmm3
	vmaxps	%xmm3, %xmm2, %xmm3
	vcmpunordps	%xmm1, %xmm2, %xmm2
	vorps	%xmm3, %xmm2, %xmm2
	addl	%r13d, %ecx
	decl	%r10d
	jne	.LBB1_24
	movslq	%esi, %rax
	movq	-64(%rsp), %rcx
	vmovlps	%xmm2, (%rcx,%rax,4)
	incl	%ebp
	cmpl	-56(%rsp), %ebp
	jne	.LBB1_23
.LBB1_27:
	movq	-120(%rsp), %rcx
	incq	%rcx
	movl	-128(%rsp), %eax
	addl	-84(%rsp), %eax
	movl	%eax, -128(%rsp)
	cmpq	-32(%rsp), %rcx
	jne	.LBB1_21
	jmp	.LBB1_28
.LBB1_26:
	movl	-124(%rsp), %eax
	cmpl	%ecx, %eax
	movl	%ecx, %r9d
	cmovll	%eax, %r9d
	movslq	%r9d, %r9
	movq	-64(%rsp), %rax
	vmovlps	%xmm0, (%rax,%r9,4)
	addl	$2, %ecx
	decl	%esi
	jne	.LBB1_26
	jmp	.LBB1_27
.LBB1_8:
	xorl	%eax, %eax
.LBB1_9:
	movq	144(%rsp), %rcx
	addq	%rax, %rcx
	shlq	$4, %rcx
	leaq	(%rcx,%rcx,4), %rcx
	subq	136(%rsp), %rcx
	movq	-16(%rsp), %rdx
	leaq	(%rdx,%rcx,4), %rcx
	movq	-120(%rsp), %rdx
	movl	%edx, %esi
	movq	-72(%rsp), %rdx
	movl	%edx, %r9d
.LBB1_10:
	cmpl	%esi, %r10d
	movl	%esi, %edx
	cmovll	%r10d, %edx
	movslq	%edx, %rdx
	vmovlps	%xmm0, (%rcx,%rdx,4)
	addl	$2, %esi
	decl	%r9d
	jne	.LBB1_10
	cmpq	128(%rsp), %rax
	leaq	1(%rax), %rax
	jne	.LBB1_9
	jmp	.LBB1_18
.LBB1_30:
	xorl	%eax, %eax
	addq	$280, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	sample_poolgen_code0_case4, .Lfunc_end1-sample_poolgen_code0_case4
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI2_0:
	.long	0xff800000
	.section	.text.sample_poolgen_code0_case3,"ax",@progbits
	.globl	sample_poolgen_code0_case3
	.p2align	4
	.type	sample_poolgen_code0_case3,@function
sample_poolgen_code0_case3:
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$280, %rsp
	movq	%rdx, %r9
	movl	88(%rdx), %eax
	movl	32(%rdx), %edx
	movl	16(%r9), %r10d
	movq	%r10, 104(%rsp)
	addl	$63, %r10d
	movl	%r10d, -100(%rsp)
	sarl	$6, %r10d
	movq	%rax, 120(%rsp)
	addl	$63, %eax
	movl	%eax, -104(%rsp)
	sarl	$6, %eax
	movl	%eax, %ebp
	movq	%rdx, 112(%rsp)
	imull	%edx, %eax
	movl	%r10d, %ebx
	imull	%r10d, %eax
	cmpl	$2, %eax
	movl	$1, %r10d
	movl	%eax, -8(%rsp)
	cmovgel	%eax, %r10d
	movq	8(%r9), %r12
	movslq	%r12d, %rax
	movq	%r10, %rdx
	imulq	%rax, %rdx
	cmpq	$1073741825, %rdx
	movl	$1, %eax
	cmovgel	%eax, %r10d
	movq	%r10, -48(%rsp)
	movq	%r8, 88(%rsp)
	movl	%ecx, -108(%rsp)
	cmpl	%ecx, %r8d
	jle	.LBB2_30
	movl	-108(%rsp), %eax
	movl	%eax, %r11d
	sarl	$31, %r11d
	subl	%r11d, %eax
	cltd
	movq	-48(%rsp), %r8
	idivl	%r8d
	movl	%eax, %r14d
	xorl	%ecx, %ecx
	movq	88(%rsp), %rax
	testl	%eax, %eax
	setle	%cl
	addl	%ecx, %eax
	decl	%eax
	cltd
	idivl	%r8d
	leal	(%r14,%r11), %edx
	subl	%ecx, %eax
	decl	%r12d
	cmpl	%eax, %r12d
	cmovgel	%eax, %r12d
	cmpl	%r12d, %edx
	jg	.LBB2_30
	movl	120(%r9), %r10d
	movl	112(%r9), %ecx
	movl	96(%r9), %eax
	movq	304(%r9), %rdx
	movq	336(%r9), %r8
	shlq	$2, %r8
	movq	%r8, 192(%rsp)
	shlq	$2, %rdx
	movq	%rdx, 200(%rsp)
	addq	$63, %rsi
	andq	$-64, %rsi
	movq	%rsi, -16(%rsp)
	movq	%rax, 152(%rsp)
	decl	%eax
	movl	%eax, %edx
	imull	%ecx, %edx
	movq	104(%rsp), %r8
	leal	7(%r8), %esi
	sarl	$3, %esi
	movl	%esi, 56(%rsp)
	movl	%ecx, %esi
	sarl	$31, %esi
	andl	%esi, %edx
	subl	%r10d, %edx
	movl	%edx, 60(%rsp)
	xorl	%edx, %edx
	testl	%ecx, %ecx
	movl	%eax, %r15d
	cmovsl	%edx, %r15d
	andl	%eax, %esi
	imull	%ecx, %r15d
	subl	%r10d, %r15d
	movl	%r15d, 48(%rsp)
	movl	%ecx, 84(%rsp)
	imull	%ecx, %esi
	subl	%r10d, %esi
	movl	%esi, 52(%rsp)
	xorl	%eax, %eax
	cmpl	$64, -100(%rsp)
	setb	%al
	movl	%eax, %ecx
	negl	%ecx
	orl	%ebx, %ecx
	movl	%ecx, 44(%rsp)
	addl	%eax, %ebx
	movl	%ebx, 72(%rsp)
	xorl	%eax, %eax
	movl	-104(%rsp), %ecx
	cmpl	$64, %ecx
	setb	%al
	movl	%eax, %edx
	negl	%edx
	orl	%ebp, %edx
	movl	%edx, 40(%rsp)
	movl	%ebp, %edx
	addl	%eax, %ebp
	movl	%ebp, 68(%rsp)
	movl	%ecx, %eax
	sarl	$31, %eax
	xorl	%eax, %edx
	movl	%eax, %ecx
	notl	%ecx
	addl	%ecx, %edx
	movl	%edx, 36(%rsp)
	subl	%eax, %ecx
	movl	%ecx, 32(%rsp)
	xorl	%r13d, %r13d
	movq	112(%rsp), %rcx
	testl	%ecx, %ecx
	sete	%r13b
	movl	%ecx, %eax
	sarl	$31, %eax
	movl	%eax, %edx
	xorl	%ecx, %edx
	movl	%eax, %esi
	notl	%esi
	addl	%esi, %edx
	movl	%edx, 28(%rsp)
	subl	%eax, %esi
	movl	%esi, 24(%rsp)
	movslq	%r11d, %rax
	movslq	%r14d, %rbp
	addq	%rax, %rbp
	movq	352(%r9), %rax
	movl	344(%r9), %edx
	movl	%edx, 20(%rsp)
	movq	320(%r9), %rdx
	movq	312(%r9), %rsi
	movl	104(%r9), %r11d
	movq	80(%r9), %r15
	movl	64(%r9), %ebx
	movl	%ebx, 16(%rsp)
	movl	56(%r9), %ebx
	movl	%ebx, 12(%rsp)
	movl	48(%r9), %ebx
	movl	%ebx, 8(%rsp)
	movl	40(%r9), %ebx
	movl	%ebx, -80(%rsp)
	movq	24(%r9), %rbx
	movq	(%rdi), %r9
	movq	%r9, 184(%rsp)
	movq	8(%rdi), %rdi
	movq	%rdi, 176(%rsp)
	leal	(%rcx,%r13), %edi
	movl	%edi, 4(%rsp)
	negl	%r13d
	orl	%ecx, %r13d
	movq	%r13, 208(%rsp)
	movl	%r11d, -84(%rsp)
	shll	$6, %r11d
	movl	%r11d, (%rsp)
	movslq	%ebx, %r14
	decq	%r14
	movslq	%esi, %rdi
	movslq	%r15d, %r11
	decq	%r11
	movslq	%edx, %rcx
	movq	%rcx, 248(%rsp)
	cltq
	movq	%rax, 240(%rsp)
	movslq	%r12d, %rax
	movq	%rax, 168(%rsp)
	negl	%r10d
	movl	%r10d, 64(%rsp)
	vbroadcastss	.LCPI2_0(%rip), %ymm0
	vxorps	%xmm1, %xmm1, %xmm1
	leal	-8(%r8), %eax
	movl	%eax, -124(%rsp)
	movq	%r15, %r8
	leal	-1(%r15), %eax
	movl	%eax, -4(%rsp)
	movl	-48(%rsp), %eax
	movq	%rax, 160(%rsp)
	jmp	.LBB2_3
	.p2align	4
.LBB2_29:
	movq	96(%rsp), %rax
	cmpq	168(%rsp), %rax
	leaq	1(%rax), %rbp
	je	.LBB2_30
.LBB2_3:
	movq	%rbp, 96(%rsp)
	movl	%ebp, %eax
	imull	160(%rsp), %eax
	movl	-108(%rsp), %ecx
	subl	%eax, %ecx
	movl	%ecx, %edx
	sarl	$31, %edx
	andnl	%ecx, %edx, %esi
	movq	88(%rsp), %rcx
	subl	%eax, %ecx
	movl	-8(%rsp), %eax
	cmpl	%ecx, %eax
	cmovll	%eax, %ecx
	cmpl	$1, -48(%rsp)
	cmovel	%eax, %ecx
	movl	%ecx, 76(%rsp)
	cmpl	%ecx, %esi
	jge	.LBB2_29
	movq	192(%rsp), %rcx
	movq	96(%rsp), %rax
	imulq	%rax, %rcx
	addq	176(%rsp), %rcx
	movq	%rcx, 224(%rsp)
	movq	200(%rsp), %rcx
	imulq	%rax, %rcx
	addq	184(%rsp), %rcx
	movq	%rcx, 216(%rsp)
	jmp	.LBB2_5
	.p2align	4
.LBB2_28:
	movl	80(%rsp), %esi
	incl	%esi
	cmpl	76(%rsp), %esi
	je	.LBB2_29
.LBB2_5:
	movq	%r8, %r15
	movl	%esi, %eax
	cltd
	idivl	44(%rsp)
	movl	%edx, %r8d
	movl	%esi, 80(%rsp)
	movl	%esi, %eax
	cltd
	idivl	72(%rsp)
	movl	%eax, %r10d
	cmpl	$64, -100(%rsp)
	movl	$0, %esi
	cmovbl	%esi, %r8d
	cmovbl	%esi, %r10d
	movl	%r10d, %ecx
	sarl	$31, %ecx
	subl	%ecx, %r10d
	movl	%r10d, %eax
	cltd
	idivl	40(%rsp)
	movl	%edx, %ebp
	movl	%r10d, %eax
	cltd
	idivl	68(%rsp)
	movl	%eax, %r10d
	movl	%ecx, %r9d
	andl	36(%rsp), %r9d
	addl	%ebp, %r9d
	andl	32(%rsp), %ecx
	addl	%ecx, %r10d
	cmpl	$64, -104(%rsp)
	cmovbl	%esi, %r9d
	cmovbl	%esi, %r10d
	movl	%r10d, %ecx
	sarl	$31, %ecx
	subl	%ecx, %r10d
	movl	%r10d, %eax
	cltd
	idivl	208(%rsp)
	movl	%edx, %ebp
	movl	%ecx, %esi
	andl	28(%rsp), %esi
	movl	%r10d, %eax
	cltd
	idivl	4(%rsp)
	addl	%ebp, %esi
	andl	24(%rsp), %ecx
	addl	%eax, %ecx
	movq	112(%rsp), %rax
	testl	%eax, %eax
	cmovel	%eax, %esi
	movl	%esi, -92(%rsp)
	cmovel	%eax, %ecx
	movl	%ecx, -88(%rsp)
	movl	%r9d, %esi
	shll	$6, %esi
	leal	64(%rsi), %ecx
	movq	120(%rsp), %rax
	cmpl	%eax, %ecx
	cmovgel	%eax, %ecx
	movq	%r8, -24(%rsp)
	shll	$6, %r8d
	movl	-124(%rsp), %eax
	cmpl	%r8d, %eax
	movl	%r8d, %r12d
	cmovll	%eax, %r12d
	movq	%r8, 272(%rsp)
	leal	64(%r8), %r13d
	movq	104(%rsp), %rax
	cmpl	%eax, %r13d
	cmovgel	%eax, %r13d
	decl	%ecx
	movl	%ecx, %eax
	movl	-84(%rsp), %r8d
	imull	%r8d, %eax
	imull	(%rsp), %r9d
	testl	%r8d, %r8d
	movl	%esi, %edx
	cmovsl	%ecx, %edx
	movq	%rsi, 232(%rsp)
	cmovsl	%esi, %ecx
	movl	%r9d, -128(%rsp)
	cmovnsl	%r9d, %eax
	imull	%r8d, %ecx
	addl	48(%rsp), %ecx
	movl	%ecx, %esi
	sarl	$31, %esi
	andnl	%ecx, %esi, %esi
	movl	-4(%rsp), %r10d
	cmpl	%esi, %r10d
	cmovll	%r10d, %esi
	imull	%r8d, %edx
	addl	52(%rsp), %edx
	movl	%edx, %ecx
	sarl	$31, %ecx
	andnl	%edx, %ecx, %r9d
	cmpl	%r9d, %r10d
	cmovll	%r10d, %r9d
	addl	60(%rsp), %eax
	movl	%eax, %ecx
	sarl	$31, %ecx
	andnl	%eax, %ecx, %eax
	cmpl	%eax, %r9d
	cmovll	%r9d, %eax
	movl	%eax, -96(%rsp)
	leal	-8(%r13), %r10d
	cmpl	%r10d, %r12d
	movl	%r10d, %eax
	movq	%r12, -120(%rsp)
	cmovll	%r12d, %eax
	movl	%eax, -76(%rsp)
	subl	%r9d, %esi
	movl	12(%rsp), %r8d
	js	.LBB2_18
	movq	%r13, %rcx
	subl	-120(%rsp), %ecx
	addl	$7, %ecx
	sarl	$3, %ecx
	movq	%rcx, -72(%rsp)
	testl	%ecx, %ecx
	jle	.LBB2_18
	movl	%r9d, %eax
	subl	-96(%rsp), %eax
	cltq
	movq	%rax, 144(%rsp)
	movslq	-76(%rsp), %rax
	movq	%rax, 136(%rsp)
	movl	%esi, %eax
	movq	%rax, 128(%rsp)
	cmpl	$0, -80(%rsp)
	jle	.LBB2_8
	movl	-92(%rsp), %eax
	imull	8(%rsp), %eax
	subl	16(%rsp), %eax
	movl	%eax, -32(%rsp)
	movslq	%r9d, %rax
	movq	%rax, 264(%rsp)
	movslq	-88(%rsp), %rax
	movq	216(%rsp), %rcx
	leaq	(%rcx,%rax,4), %rax
	movq	%rax, 256(%rsp)
	xorl	%edx, %edx
	.p2align	4
.LBB2_13:
	movq	144(%rsp), %rax
	addq	%rdx, %rax
	shlq	$4, %rax
	leaq	(%rax,%rax,4), %rax
	subq	136(%rsp), %rax
	movq	264(%rsp), %rcx
	movq	%rdx, -40(%rsp)
	addq	%rdx, %rcx
	imulq	248(%rsp), %rcx
	movq	-16(%rsp), %rdx
	leaq	(%rdx,%rax,4), %rax
	movq	%rax, -56(%rsp)
	movq	256(%rsp), %rax
	leaq	(%rax,%rcx,4), %rax
	movq	%rax, -64(%rsp)
	xorl	%esi, %esi
	.p2align	4
.LBB2_14:
	movq	-120(%rsp), %rax
	leal	(%rax,%rsi,8), %eax
	cmpl	%eax, %r10d
	movl	%r10d, %r13d
	cmovll	%r10d, %eax
	movslq	%eax, %rcx
	movq	-64(%rsp), %rax
	leaq	(%rax,%rcx,4), %rax
	movl	-32(%rsp), %r12d
	movl	-80(%rsp), %ebp
	vmovaps	%ymm0, %ymm2
	.p2align	4
.LBB2_15:
	cmpl	%ebx, %r12d
	setl	%dl
	testl	%r12d, %r12d
	setns	%r9b
	movl	$0, %r10d
	cmovgl	%r12d, %r10d
	andb	%dl, %r9b
	vmovd	%r9d, %xmm3
	vpbroadcastb	%xmm3, %xmm3
	vpmovzxwd	%xmm3, %ymm3
	vpslld	$31, %ymm3, %ymm3
	cmpq	%r10, %r14
	cmovlq	%r14, %r10
	imulq	%rdi, %r10
	vblendvps	%ymm3, (%rax,%r10,4), %ymm0, %ymm3
	vmaxps	%ymm3, %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	addl	%r8d, %r12d
	decl	%ebp
	jne	.LBB2_15
	movq	-56(%rsp), %rax
	vmovups	%ymm2, (%rax,%rcx,4)
	incl	%esi
	cmpl	-72(%rsp), %esi
	movl	%r13d, %r10d
	jne	.LBB2_14
	movq	-40(%rsp), %rax
	cmpq	128(%rsp), %rax
	leaq	1(%rax), %rdx
	jne	.LBB2_13
.LBB2_18:
	movq	120(%rsp), %rax
	movq	232(%rsp), %r9
	subl	%r9d, %eax
	testl	%eax, %eax
	movl	$0, %ecx
	cmovgl	%eax, %ecx
	cmpl	$64, %ecx
	movl	$64, %edx
	cmovgel	%edx, %ecx
	testl	%eax, %eax
	movq	%r15, %r8
	jle	.LBB2_28
	movq	-24(%rsp), %rsi
	shll	$3, %esi
	movl	56(%rsp), %edx
	movq	%rsi, -24(%rsp)
	subl	%esi, %edx
	testl	%edx, %edx
	movl	$0, %esi
	cmovgl	%edx, %esi
	cmpl	$8, %esi
	movl	$8, %eax
	cmovgel	%eax, %esi
	movl	%esi, -56(%rsp)
	testl	%edx, %edx
	jle	.LBB2_28
	movl	-92(%rsp), %eax
	imull	20(%rsp), %eax
	addl	-88(%rsp), %eax
	movslq	-96(%rsp), %rdx
	movslq	%r9d, %rsi
	movq	%rsi, -72(%rsp)
	movslq	%eax, %rsi
	movl	%ecx, %eax
	movq	%rax, -32(%rsp)
	movq	224(%rsp), %rax
	leaq	(%rax,%rsi,4), %rax
	movq	%rax, -40(%rsp)
	movl	-128(%rsp), %eax
	addl	64(%rsp), %eax
	movl	%eax, -128(%rsp)
	xorl	%ecx, %ecx
	.p2align	4
.LBB2_21:
	movq	-72(%rsp), %rax
	movq	%rcx, -120(%rsp)
	addq	%rax, %rcx
	imulq	240(%rsp), %rcx
	movq	-40(%rsp), %rax
	leaq	(%rax,%rcx,4), %rax
	movq	%rax, -64(%rsp)
	movq	272(%rsp), %rax
	movl	%eax, %ecx
	movl	-56(%rsp), %esi
	cmpl	$0, 152(%rsp)
	jle	.LBB2_26
	xorl	%r12d, %r12d
	.p2align	4
.LBB2_23:
	movq	-24(%rsp), %rax
	leal	(%r12,%rax), %esi
	shll	$3, %esi
	movl	-124(%rsp), %eax
	cmpl	%esi, %eax
	cmovll	%eax, %esi
	movl	%esi, %ecx
	subl	-76(%rsp), %ecx
	movslq	%ecx, %rcx
	movq	-16(%rsp), %rax
	leaq	(%rax,%rcx,4), %r9
	movl	-128(%rsp), %r10d
	movq	152(%rsp), %rax
	movl	%eax, %ecx
	vmovaps	%ymm0, %ymm2
	movl	84(%rsp), %r13d
	.p2align	4
.LBB2_24:
	cmpl	%r8d, %r10d
	setl	%al
	testl	%r10d, %r10d
	movl	$0, %ebp
	cmovgl	%r10d, %ebp
	setns	%r8b
	andb	%al, %r8b
	vmovd	%r8d, %xmm3
	movq	%r15, %r8
	vpbroadcastb	%xmm3, %xmm3
	vpmovzxwd	%xmm3, %ymm3
	cmpq	%rbp, %r11
	cmovlq	%r11, %rbp
	vpslld	$31, %ymm3, %ymm3
	subq	%rdx, %rbp
	leaq	(,%rbp,4), %rax
	addq	%rbp, %rax
	shlq	$6, %rax
	vblendvps	%ymm3, (%r9,%rax), %ymm0, %ymm3
	vmaxps	%ymm3, %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	addl	%r13d, %r10d
	decl	%ecx
	jne	.LBB2_24
	movslq	%esi, %rax
	movq	-64(%rsp), %rcx
	vmovups	%ymm2, (%rcx,%rax,4)
	incl	%r12d
	cmpl	-56(%rsp), %r12d
	jne	.LBB2_23
.LBB2_27:
	movq	-120(%rsp), %rcx
	incq	%rcx
	movl	-128(%rsp), %eax
	addl	-84(%rsp), %eax
	movl	%eax, -128(%rsp)
	cmpq	-32(%rsp), %rcx
	jne	.LBB2_21
	jmp	.LBB2_28
.LBB2_26:
	movl	-124(%rsp), %eax
	cmpl	%ecx, %eax
	movl	%ecx, %r9d
	cmovll	%eax, %r9d
	movslq	%r9d, %r9
	movq	-64(%rsp), %rax
	vmovups	%ymm0, (%rax,%r9,4)
	addl	$8, %ecx
	decl	%esi
	jne	.LBB2_26
	jmp	.LBB2_27
.LBB2_8:
	xorl	%eax, %eax
.LBB2_9:
	movq	144(%rsp), %rcx
	addq	%rax, %rcx
	shlq	$4, %rcx
	leaq	(%rcx,%rcx,4), %rcx
	subq	136(%rsp), %rcx
	movq	-16(%rsp), %rdx
	leaq	(%rdx,%rcx,4), %rcx
	movq	-120(%rsp), %rdx
	movl	%edx, %esi
	movq	-72(%rsp), %rdx
	movl	%edx, %r9d
.LBB2_10:
	cmpl	%esi, %r10d
	movl	%esi, %edx
	cmovll	%r10d, %edx
	movslq	%edx, %rdx
	vmovups	%ymm0, (%rcx,%rdx,4)
	addl	$8, %esi
	decl	%r9d
	jne	.LBB2_10
	cmpq	128(%rsp), %rax
	leaq	1(%rax), %rax
	jne	.LBB2_9
	jmp	.LBB2_18
.LBB2_30:
	xorl	%eax, %eax
	addq	$280, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end2:
	.size	sample_poolgen_code0_case3, .Lfunc_end2-sample_poolgen_code0_case3
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI3_0:
	.long	0xff800000
	.section	.text.sample_poolgen_code0_case2,"ax",@progbits
	.globl	sample_poolgen_code0_case2
	.p2align	4
	.type	sample_poolgen_code0_case2,@function
sample_poolgen_code0_case2:
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$360, %rsp
	movq	%rdx, %r9
	movl	88(%rdx), %eax
	movl	32(%rdx), %edx
	movl	16(%r9), %r10d
	movq	%r10, 200(%rsp)
	addl	$63, %r10d
	movl	%r10d, -80(%rsp)
	sarl	$6, %r10d
	movq	%rax, 216(%rsp)
	addl	$31, %eax
	movl	%eax, -84(%rsp)
	sarl	$5, %eax
	movl	%eax, %r14d
	movq	%rdx, 208(%rsp)
	imull	%edx, %eax
	movl	%r10d, %ebp
	imull	%r10d, %eax
	cmpl	$2, %eax
	movl	$1, %r10d
	movl	%eax, 96(%rsp)
	cmovgel	%eax, %r10d
	movq	8(%r9), %r11
	movslq	%r11d, %rax
	movq	%r10, %rdx
	imulq	%rax, %rdx
	cmpq	$1073741825, %rdx
	movl	$1, %eax
	cmovgel	%eax, %r10d
	movq	%r10, -24(%rsp)
	movq	%r8, 176(%rsp)
	movl	%ecx, -88(%rsp)
	cmpl	%ecx, %r8d
	jle	.LBB3_37
	movl	-88(%rsp), %eax
	movl	%eax, %ecx
	sarl	$31, %ecx
	subl	%ecx, %eax
	cltd
	movq	-24(%rsp), %rbx
	idivl	%ebx
	movl	%eax, %r10d
	xorl	%r8d, %r8d
	movq	176(%rsp), %rax
	testl	%eax, %eax
	setle	%r8b
	addl	%r8d, %eax
	decl	%eax
	cltd
	idivl	%ebx
	leal	(%r10,%rcx), %edx
	subl	%r8d, %eax
	decl	%r11d
	cmpl	%eax, %r11d
	cmovgel	%eax, %r11d
	cmpl	%r11d, %edx
	jg	.LBB3_37
	movq	80(%r9), %r12
	movl	64(%r9), %r13d
	movq	24(%r9), %r15
	movq	304(%r9), %rdx
	movq	336(%r9), %r8
	shlq	$2, %r8
	movq	%r8, 288(%rsp)
	shlq	$2, %rdx
	movq	%rdx, 296(%rsp)
	addq	$63, %rsi
	andq	$-64, %rsi
	movq	%rsi, -32(%rsp)
	movl	%r12d, %edx
	sarl	$31, %edx
	andnl	%r12d, %edx, %eax
	movq	%rax, 192(%rsp)
	movq	200(%rsp), %rbx
	leal	7(%rbx), %edx
	sarl	$3, %edx
	movl	%edx, 144(%rsp)
	movl	%r15d, %edx
	sarl	$31, %edx
	andnl	%r15d, %edx, %edx
	addl	%r13d, %edx
	movl	%edx, 140(%rsp)
	xorl	%edx, %edx
	cmpl	$64, -80(%rsp)
	setb	%dl
	movl	%edx, %esi
	negl	%esi
	orl	%ebp, %esi
	movl	%esi, 136(%rsp)
	addl	%edx, %ebp
	movl	%ebp, 152(%rsp)
	xorl	%edx, %edx
	movl	-84(%rsp), %esi
	cmpl	$32, %esi
	setb	%dl
	movl	%edx, %r8d
	negl	%r8d
	orl	%r14d, %r8d
	movl	%r8d, 132(%rsp)
	movl	%r14d, %r8d
	addl	%edx, %r14d
	movl	%r14d, 148(%rsp)
	movl	%esi, %edx
	sarl	$31, %edx
	xorl	%edx, %r8d
	movl	%edx, %esi
	notl	%esi
	addl	%esi, %r8d
	movl	%r8d, 128(%rsp)
	subl	%edx, %esi
	movl	%esi, 124(%rsp)
	xorl	%r14d, %r14d
	movq	208(%rsp), %r8
	testl	%r8d, %r8d
	sete	%r14b
	movl	%r8d, %edx
	sarl	$31, %edx
	movl	%edx, %esi
	xorl	%r8d, %esi
	movl	%edx, %ebp
	notl	%ebp
	addl	%ebp, %esi
	movl	%esi, 120(%rsp)
	subl	%edx, %ebp
	movl	%ebp, 116(%rsp)
	movslq	%ecx, %rcx
	movslq	%r10d, %rbp
	addq	%rcx, %rbp
	movq	352(%r9), %r10
	movl	344(%r9), %ecx
	movl	%ecx, 112(%rsp)
	movq	320(%r9), %rax
	movq	312(%r9), %rcx
	movq	120(%r9), %rdx
	movl	96(%r9), %esi
	movl	40(%r9), %r9d
	movl	%r9d, -112(%rsp)
	movq	(%rdi), %r9
	movq	%r9, 280(%rsp)
	movq	8(%rdi), %r9
	movq	%r9, 272(%rsp)
	leal	(%r8,%r14), %r9d
	movl	%r9d, 108(%rsp)
	negl	%r14d
	orl	%r8d, %r14d
	movq	%r14, 320(%rsp)
	movl	%esi, %r8d
	subl	%edx, %r8d
	movq	%r8, 312(%rsp)
	movslq	%r15d, %r15
	decq	%r15
	movslq	%ecx, %rcx
	leal	2(%r12), %r8d
	movl	%r8d, 104(%rsp)
	movslq	%r12d, %r8
	decl	%r12d
	movq	%r12, 328(%rsp)
	decq	%r8
	movslq	%eax, %r12
	movslq	%r10d, %rax
	movq	%rax, 352(%rsp)
	movslq	%r11d, %rax
	movq	%rax, 264(%rsp)
	movl	%r13d, -76(%rsp)
	negl	%r13d
	movl	%r13d, 100(%rsp)
	movslq	%edx, %rax
	negq	%rax
	movq	%rax, 304(%rsp)
	vbroadcastss	.LCPI3_0(%rip), %ymm0
	vxorps	%xmm1, %xmm1, %xmm1
	leal	-8(%rbx), %edi
	movq	192(%rsp), %r9
	movq	%rbp, %rax
	movq	%rdx, 16(%rsp)
	addl	%r9d, %edx
	movl	%edx, -72(%rsp)
	movl	-24(%rsp), %edx
	movq	%rdx, 256(%rsp)
	leaq	(,%rcx,4), %rbx
	movl	%edi, -64(%rsp)
	movslq	%edi, %rdx
	movq	%rdx, 240(%rsp)
	movl	%esi, -68(%rsp)
	movslq	%esi, %rdx
	movq	%rdx, 344(%rsp)
	movq	%r12, 224(%rsp)
	.p2align	4
.LBB3_3:
	movq	%rax, 184(%rsp)
	imull	256(%rsp), %eax
	movl	-88(%rsp), %edx
	subl	%eax, %edx
	movl	%edx, %esi
	sarl	$31, %esi
	andnl	%edx, %esi, %esi
	movq	176(%rsp), %rdx
	subl	%eax, %edx
	movl	96(%rsp), %eax
	cmpl	%edx, %eax
	cmovll	%eax, %edx
	cmpl	$1, -24(%rsp)
	cmovel	%eax, %edx
	movl	%edx, 156(%rsp)
	cmpl	%edx, %esi
	jge	.LBB3_36
	movq	288(%rsp), %rdx
	movq	184(%rsp), %rax
	imulq	%rax, %rdx
	addq	272(%rsp), %rdx
	movq	%rdx, 336(%rsp)
	movq	296(%rsp), %rdx
	imulq	%rax, %rdx
	addq	280(%rsp), %rdx
	movq	%rdx, 248(%rsp)
	.p2align	4
.LBB3_5:
	movl	%esi, %eax
	cltd
	idivl	136(%rsp)
	movl	%edx, %r9d
	movl	%esi, 172(%rsp)
	movl	%esi, %eax
	cltd
	idivl	152(%rsp)
	movl	%eax, %r10d
	cmpl	$64, -80(%rsp)
	movl	$0, %edi
	cmovbl	%edi, %r9d
	cmovbl	%edi, %r10d
	movl	%r10d, %esi
	sarl	$31, %esi
	subl	%esi, %r10d
	movl	%r10d, %eax
	cltd
	idivl	132(%rsp)
	movl	%edx, %ebp
	movl	%r10d, %eax
	cltd
	idivl	148(%rsp)
	movl	%eax, %r10d
	movl	%esi, %r11d
	andl	128(%rsp), %r11d
	addl	%ebp, %r11d
	andl	124(%rsp), %esi
	addl	%esi, %r10d
	cmpl	$32, -84(%rsp)
	cmovbl	%edi, %r11d
	cmovbl	%edi, %r10d
	movl	%r10d, %edi
	sarl	$31, %edi
	subl	%edi, %r10d
	movl	%r10d, %eax
	cltd
	idivl	320(%rsp)
	movl	%edx, %ebp
	movl	%r10d, %eax
	cltd
	idivl	108(%rsp)
	movl	%edi, %esi
	andl	120(%rsp), %esi
	addl	%ebp, %esi
	andl	116(%rsp), %edi
	addl	%eax, %edi
	movq	208(%rsp), %rax
	testl	%eax, %eax
	cmovel	%eax, %esi
	cmovel	%eax, %edi
	movl	%edi, -124(%rsp)
	movl	%r11d, %eax
	shll	$5, %eax
	movq	%rax, -16(%rsp)
	addl	$32, %eax
	movq	216(%rsp), %rdx
	cmpl	%edx, %eax
	cmovgel	%edx, %eax
	movq	%r9, 48(%rsp)
	shll	$6, %r9d
	movl	-64(%rsp), %edx
	cmpl	%r9d, %edx
	movl	%r9d, %r10d
	cmovll	%edx, %r10d
	movq	%r9, 232(%rsp)
	leal	64(%r9), %r14d
	movq	200(%rsp), %rdx
	cmpl	%edx, %r14d
	cmovgel	%edx, %r14d
	movq	312(%rsp), %rdx
	leal	(%rdx,%rax,2), %r13d
	cmpl	$4, %r13d
	movl	$3, %eax
	cmovll	%eax, %r13d
	movl	104(%rsp), %eax
	cmpl	%r13d, %eax
	cmovll	%eax, %r13d
	shll	$6, %r11d
	movl	%r11d, 168(%rsp)
	subl	16(%rsp), %r11d
	movl	%r11d, %eax
	sarl	$31, %eax
	movl	%r11d, 164(%rsp)
	andnl	%r11d, %eax, %edi
	movq	328(%rsp), %rax
	cmpl	%edi, %eax
	cmovll	%eax, %edi
	movq	%r14, %r9
	leal	-8(%r14), %eax
	cmpl	%eax, %r10d
	movslq	%eax, %r14
	movq	%r10, -120(%rsp)
	cmovll	%r10d, %eax
	movl	%eax, -60(%rsp)
	movq	%rsi, -8(%rsp)
	leal	(%rsi,%rsi), %edx
	movl	-76(%rsp), %eax
	subl	%edx, %eax
	movl	%eax, %esi
	sarl	$31, %esi
	andnl	%eax, %esi, %esi
	movl	-112(%rsp), %eax
	cmpl	%eax, %esi
	cmovgel	%eax, %esi
	movq	%rsi, -48(%rsp)
	subl	%edi, %r13d
	movl	%edi, 160(%rsp)
	movslq	%edi, %r10
	movq	%r13, -104(%rsp)
	cmpl	$3, %r13d
	jl	.LBB3_20
	subl	-120(%rsp), %r9d
	addl	$7, %r9d
	sarl	$3, %r9d
	movl	140(%rsp), %eax
	subl	%edx, %eax
	movl	%eax, %esi
	sarl	$31, %esi
	andnl	%eax, %esi, %eax
	movl	-112(%rsp), %esi
	cmpl	%esi, %eax
	cmovll	%eax, %esi
	movq	%r9, 80(%rsp)
	testl	%r9d, %r9d
	jle	.LBB3_20
	movl	%esi, %edi
	movl	%edx, %esi
	subl	-76(%rsp), %esi
	movl	-112(%rsp), %r9d
	movl	%r9d, %r11d
	subl	%edi, %r11d
	movl	%r11d, -108(%rsp)
	movq	-48(%rsp), %r11
	subl	%r11d, %edi
	movl	%edi, 72(%rsp)
	leal	(%r11,%rsi), %edi
	movslq	%esi, %rsi
	movq	%rsi, 64(%rsp)
	movslq	%edi, %rdi
	movq	-104(%rsp), %rsi
	addl	$-3, %esi
	movq	%rsi, -104(%rsp)
	movl	%r11d, %esi
	movq	%rsi, 40(%rsp)
	movslq	-60(%rsp), %rsi
	movq	%rsi, 8(%rsp)
	cmpl	%r9d, %eax
	cmovgel	%r9d, %eax
	movslq	-124(%rsp), %rsi
	movl	%eax, %r13d
	subl	%r11d, %r13d
	negq	%r13
	movq	%r13, -96(%rsp)
	imulq	%rbx, %rdi
	addq	248(%rsp), %rdi
	movq	%rdi, 56(%rsp)
	movq	%r12, %rdi
	imulq	%r10, %rdi
	movq	%rsi, (%rsp)
	addq	%rsi, %rdi
	movq	%rdi, -40(%rsp)
	movl	%r9d, %esi
	subl	%eax, %esi
	movq	%rsi, -56(%rsp)
	addl	100(%rsp), %edx
	addl	%eax, %edx
	movslq	%edx, %rax
	movq	%rax, 32(%rsp)
	xorl	%edx, %edx
	.p2align	4
.LBB3_8:
	movq	%rdx, %rax
	shlq	$4, %rax
	leaq	(%rax,%rax,4), %rax
	subq	8(%rsp), %rax
	movq	%rdx, 24(%rsp)
	leaq	(%rdx,%r10), %r11
	imulq	%r12, %r11
	addq	(%rsp), %r11
	movq	-32(%rsp), %rdx
	leaq	(%rdx,%rax,4), %rax
	movq	%rax, 88(%rsp)
	xorl	%ebp, %ebp
	movq	-120(%rsp), %rax
	movl	%eax, %edx
	.p2align	4
.LBB3_9:
	movslq	%edx, %rax
	cmpq	%r14, %rax
	cmovgeq	%r14, %rax
	movq	-120(%rsp), %rsi
	leal	(%rsi,%rbp,8), %esi
	cmpl	%esi, %r14d
	cmovll	%r14d, %esi
	movslq	%esi, %rsi
	leaq	(%r11,%rsi), %rdi
	movq	248(%rsp), %r9
	leaq	(%r9,%rdi,4), %r13
	vmovaps	%ymm0, %ymm2
	cmpl	$0, -48(%rsp)
	jle	.LBB3_12
	movq	64(%rsp), %r9
	movq	40(%rsp), %r12
	vmovaps	%ymm0, %ymm2
	.p2align	4
.LBB3_11:
	movq	%r9, %rdi
	sarq	$63, %rdi
	andnq	%r9, %rdi, %rdi
	cmpq	%rdi, %r15
	cmovlq	%r15, %rdi
	imulq	%rcx, %rdi
	vmaxps	(%r13,%rdi,4), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%r9
	decq	%r12
	jne	.LBB3_11
.LBB3_12:
	cmpl	$0, 72(%rsp)
	jle	.LBB3_15
	addq	-40(%rsp), %rax
	movq	56(%rsp), %rdi
	leaq	(%rdi,%rax,4), %rax
	movq	-96(%rsp), %rdi
	.p2align	4
.LBB3_14:
	vmaxps	(%rax), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	addq	%rbx, %rax
	incq	%rdi
	jne	.LBB3_14
.LBB3_15:
	cmpl	$0, -108(%rsp)
	jle	.LBB3_18
	movq	32(%rsp), %rax
	movq	-56(%rsp), %rdi
	.p2align	4
.LBB3_17:
	cmpq	%rax, %r15
	movq	%rax, %r9
	cmovlq	%r15, %r9
	imulq	%rcx, %r9
	vmaxps	(%r13,%r9,4), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%rax
	decq	%rdi
	jne	.LBB3_17
.LBB3_18:
	movq	88(%rsp), %rax
	vmovups	%ymm2, (%rax,%rsi,4)
	incl	%ebp
	addl	$8, %edx
	cmpl	80(%rsp), %ebp
	jne	.LBB3_9
	movq	224(%rsp), %r12
	addq	%r12, -40(%rsp)
	movq	24(%rsp), %rax
	cmpq	-104(%rsp), %rax
	leaq	1(%rax), %rdx
	jne	.LBB3_8
.LBB3_20:
	movq	216(%rsp), %rax
	movq	-16(%rsp), %r11
	subl	%r11d, %eax
	jle	.LBB3_35
	movq	%rax, %r9
	movq	48(%rsp), %rdx
	shll	$3, %edx
	movq	16(%rsp), %rax
	movl	%eax, %r12d
	movl	168(%rsp), %edi
	subl	%edi, %r12d
	movq	-8(%rsp), %rsi
	imull	112(%rsp), %esi
	addl	-124(%rsp), %esi
	cmpl	$32, %r9d
	movl	$32, %eax
	cmovael	%eax, %r9d
	movq	%r9, -104(%rsp)
	movl	144(%rsp), %r9d
	movq	%rdx, 48(%rsp)
	subl	%edx, %r9d
	movl	%r9d, %eax
	sarl	$31, %eax
	movl	%r9d, (%rsp)
	andnl	%r9d, %eax, %edx
	cmpl	$8, %edx
	movl	$8, %eax
	cmovgel	%eax, %edx
	movl	%edx, 40(%rsp)
	movq	192(%rsp), %rax
	addl	%r12d, %eax
	movl	%eax, -124(%rsp)
	movl	164(%rsp), %edx
	subl	160(%rsp), %edx
	movslq	%r11d, %r9
	movslq	%esi, %rax
	movslq	%edx, %rdx
	movq	336(%rsp), %rsi
	leaq	(%rsi,%rax,4), %rax
	movq	%rax, -16(%rsp)
	movq	304(%rsp), %rax
	movq	%r9, -8(%rsp)
	leaq	(%rax,%r9,2), %rax
	movq	%rax, -120(%rsp)
	movl	-72(%rsp), %esi
	subl	%edi, %esi
	shlq	$6, %rdx
	movslq	232(%rsp), %rax
	cmpq	%r14, %rax
	cmovlq	%rax, %r14
	leaq	(%rdx,%rdx,4), %rdx
	movq	240(%rsp), %rax
	cmpq	%rax, %r14
	cmovgeq	%rax, %r14
	shlq	$2, %r14
	subq	%r14, %rdx
	addq	-32(%rsp), %rdx
	movq	%rdx, -56(%rsp)
	movq	%r12, 8(%rsp)
	movl	%r12d, %r9d
	movq	$0, -96(%rsp)
	.p2align	4
.LBB3_22:
	movl	%esi, %eax
	sarl	$31, %eax
	movl	%esi, 32(%rsp)
	andnl	%esi, %eax, %eax
	movq	344(%rsp), %rdi
	cmpl	%edi, %eax
	movl	-68(%rsp), %esi
	cmovgel	%esi, %eax
	movl	%r9d, %edx
	sarl	$31, %edx
	movl	%r9d, 24(%rsp)
	andnl	%r9d, %edx, %r9d
	cmpq	%r9, %rdi
	movq	%r9, %rdx
	cmovlq	%rdi, %rdx
	cmpl	%esi, %r9d
	cmovgel	%esi, %r9d
	cmpl	$0, (%rsp)
	jle	.LBB3_34
	movl	-68(%rsp), %r11d
	movl	%r11d, %esi
	subl	%eax, %esi
	movq	%rsi, 88(%rsp)
	movq	-120(%rsp), %rsi
	addl	%eax, %esi
	shlq	$6, %rdx
	subl	%r9d, %eax
	shlq	$6, %rax
	negq	%r9
	movq	%r9, -40(%rsp)
	movslq	%esi, %rsi
	movq	%rsi, -48(%rsp)
	movq	-96(%rsp), %r14
	leal	(%r14,%r14), %esi
	movl	-124(%rsp), %edi
	subl	%esi, %edi
	movl	%edi, %r9d
	sarl	$31, %r9d
	andnl	%edi, %r9d, %edi
	cmpl	%r11d, %edi
	cmovgel	%r11d, %edi
	leaq	(%rdx,%rdx,4), %r12
	movq	8(%rsp), %rdx
	subl	%esi, %edx
	movl	%edx, %esi
	sarl	$31, %esi
	andnl	%edx, %esi, %edx
	cmpl	%r11d, %edx
	cmovgel	%r11d, %edx
	subl	%edx, %edi
	movl	%edi, 80(%rsp)
	movq	-8(%rsp), %rdx
	addq	%r14, %rdx
	leal	(%rdx,%rdx), %esi
	movq	16(%rsp), %rdi
	subl	%esi, %edi
	movl	%edi, %r9d
	sarl	$31, %r9d
	andnl	%edi, %r9d, %edi
	cmpl	%r11d, %edi
	cmovgel	%r11d, %edi
	movl	%edi, -108(%rsp)
	leaq	(%rax,%rax,4), %r13
	imulq	352(%rsp), %rdx
	movl	-72(%rsp), %eax
	subl	%esi, %eax
	movl	%eax, %esi
	sarl	$31, %esi
	andnl	%eax, %esi, %eax
	cmpl	%r11d, %eax
	cmovgel	%r11d, %eax
	subl	%eax, %r11d
	movl	%r11d, 64(%rsp)
	movq	-16(%rsp), %rax
	leaq	(%rax,%rdx,4), %rax
	movq	%rax, 56(%rsp)
	addq	-56(%rsp), %r12
	movq	%r12, 72(%rsp)
	xorl	%edi, %edi
	movq	232(%rsp), %rax
	movl	%eax, %r11d
	.p2align	4
.LBB3_24:
	movslq	%r11d, %r9
	movq	240(%rsp), %rax
	cmpq	%rax, %r9
	cmovgeq	%rax, %r9
	movq	48(%rsp), %rax
	leal	(%rdi,%rax), %edx
	shll	$3, %edx
	movl	-64(%rsp), %eax
	cmpl	%edx, %eax
	cmovll	%eax, %edx
	movl	%edx, %eax
	subl	-60(%rsp), %eax
	movslq	%eax, %r14
	vmovaps	%ymm0, %ymm2
	cmpl	$0, -108(%rsp)
	jle	.LBB3_27
	movq	-32(%rsp), %rax
	leaq	(%rax,%r14,4), %rsi
	movq	-120(%rsp), %r12
	movq	-40(%rsp), %rax
	vmovaps	%ymm0, %ymm2
	.p2align	4
.LBB3_26:
	movq	%r12, %rbp
	sarq	$63, %rbp
	andnq	%r12, %rbp, %rbp
	cmpq	%rbp, %r8
	cmovlq	%r8, %rbp
	subq	%r10, %rbp
	leaq	(%rbp,%rbp,4), %rbp
	shlq	$6, %rbp
	vmaxps	(%rsi,%rbp), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%r12
	incq	%rax
	jne	.LBB3_26
.LBB3_27:
	cmpl	$0, 80(%rsp)
	jle	.LBB3_30
	movq	72(%rsp), %rax
	leaq	(%rax,%r9,4), %rax
	xorl	%esi, %esi
	.p2align	4
.LBB3_29:
	vmaxps	(%rax,%rsi), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	addq	$320, %rsi
	cmpq	%rsi, %r13
	jne	.LBB3_29
.LBB3_30:
	cmpl	$0, 64(%rsp)
	jle	.LBB3_33
	movq	-32(%rsp), %rax
	leaq	(%rax,%r14,4), %rax
	movq	-48(%rsp), %rsi
	movq	88(%rsp), %r9
	.p2align	4
.LBB3_32:
	cmpq	%rsi, %r8
	movq	%rsi, %r14
	cmovlq	%r8, %r14
	subq	%r10, %r14
	leaq	(%r14,%r14,4), %r14
	shlq	$6, %r14
	vmaxps	(%rax,%r14), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%rsi
	decq	%r9
	jne	.LBB3_32
.LBB3_33:
	movslq	%edx, %rax
	movq	56(%rsp), %rdx
	vmovups	%ymm2, (%rdx,%rax,4)
	incl	%edi
	addl	$8, %r11d
	cmpl	40(%rsp), %edi
	jne	.LBB3_24
.LBB3_34:
	movq	-96(%rsp), %rdx
	incq	%rdx
	movl	24(%rsp), %r9d
	addl	$-2, %r9d
	addq	$2, -120(%rsp)
	movl	32(%rsp), %esi
	addl	$-2, %esi
	addq	$640, -56(%rsp)
	movq	%rdx, -96(%rsp)
	cmpq	-104(%rsp), %rdx
	jne	.LBB3_22
.LBB3_35:
	movl	172(%rsp), %esi
	incl	%esi
	cmpl	156(%rsp), %esi
	movq	224(%rsp), %r12
	jne	.LBB3_5
.LBB3_36:
	movq	184(%rsp), %rax
	cmpq	264(%rsp), %rax
	leaq	1(%rax), %rax
	jne	.LBB3_3
.LBB3_37:
	xorl	%eax, %eax
	addq	$360, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end3:
	.size	sample_poolgen_code0_case2, .Lfunc_end3-sample_poolgen_code0_case2
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI4_0:
	.long	0xff800000
	.section	.text.sample_poolgen_code0_case1,"ax",@progbits
	.globl	sample_poolgen_code0_case1
	.p2align	4
	.type	sample_poolgen_code0_case1,@function
sample_poolgen_code0_case1:
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$352, %rsp
	movq	%rdx, %r9
	movl	88(%rdx), %eax
	movl	32(%rdx), %edx
	movl	16(%r9), %r10d
	movq	%r10, 192(%rsp)
	addl	$63, %r10d
	movl	%r10d, -68(%rsp)
	sarl	$6, %r10d
	movq	%rax, 216(%rsp)
	addl	$63, %eax
	movl	%eax, -72(%rsp)
	sarl	$6, %eax
	movl	%eax, %r14d
	movq	%rdx, 200(%rsp)
	imull	%edx, %eax
	movl	%r10d, %ebp
	imull	%r10d, %eax
	cmpl	$2, %eax
	movl	$1, %r10d
	movl	%eax, 96(%rsp)
	cmovgel	%eax, %r10d
	movq	8(%r9), %r11
	movslq	%r11d, %rax
	movq	%r10, %rdx
	imulq	%rax, %rdx
	cmpq	$1073741825, %rdx
	movl	$1, %eax
	cmovgel	%eax, %r10d
	movq	%r10, -24(%rsp)
	movq	%r8, 176(%rsp)
	movl	%ecx, -76(%rsp)
	cmpl	%ecx, %r8d
	jle	.LBB4_37
	movl	-76(%rsp), %eax
	movl	%eax, %ecx
	sarl	$31, %ecx
	subl	%ecx, %eax
	cltd
	movq	-24(%rsp), %rbx
	idivl	%ebx
	movl	%eax, %r10d
	xorl	%r8d, %r8d
	movq	176(%rsp), %rax
	testl	%eax, %eax
	setle	%r8b
	addl	%r8d, %eax
	decl	%eax
	cltd
	idivl	%ebx
	movq	%r10, -128(%rsp)
	leal	(%r10,%rcx), %edx
	subl	%r8d, %eax
	decl	%r11d
	cmpl	%eax, %r11d
	cmovgel	%eax, %r11d
	cmpl	%r11d, %edx
	jg	.LBB4_37
	movq	80(%r9), %r15
	movl	64(%r9), %r13d
	movq	24(%r9), %r12
	movq	304(%r9), %rdx
	movq	336(%r9), %r8
	shlq	$2, %r8
	movq	%r8, 288(%rsp)
	shlq	$2, %rdx
	movq	%rdx, 296(%rsp)
	addq	$63, %rsi
	andq	$-64, %rsi
	movq	%rsi, -32(%rsp)
	movl	%r15d, %edx
	sarl	$31, %edx
	andnl	%r15d, %edx, %r10d
	movq	192(%rsp), %rbx
	leal	7(%rbx), %edx
	sarl	$3, %edx
	movl	%edx, 144(%rsp)
	movl	%r12d, %edx
	sarl	$31, %edx
	andnl	%r12d, %edx, %edx
	addl	%r13d, %edx
	movl	%edx, 140(%rsp)
	xorl	%edx, %edx
	cmpl	$64, -68(%rsp)
	setb	%dl
	movl	%edx, %esi
	negl	%esi
	orl	%ebp, %esi
	movl	%esi, 136(%rsp)
	addl	%edx, %ebp
	movl	%ebp, 152(%rsp)
	xorl	%edx, %edx
	movl	-72(%rsp), %esi
	cmpl	$64, %esi
	setb	%dl
	movl	%edx, %r8d
	negl	%r8d
	orl	%r14d, %r8d
	movl	%r8d, 132(%rsp)
	movl	%r14d, %r8d
	addl	%edx, %r14d
	movl	%r14d, 148(%rsp)
	movl	%esi, %edx
	sarl	$31, %edx
	xorl	%edx, %r8d
	movl	%edx, %esi
	notl	%esi
	addl	%esi, %r8d
	movl	%r8d, 128(%rsp)
	subl	%edx, %esi
	movl	%esi, 124(%rsp)
	xorl	%r14d, %r14d
	movq	200(%rsp), %r8
	testl	%r8d, %r8d
	sete	%r14b
	movl	%r8d, %edx
	sarl	$31, %edx
	movl	%edx, %esi
	xorl	%r8d, %esi
	movl	%edx, %ebp
	notl	%ebp
	addl	%ebp, %esi
	movl	%esi, 120(%rsp)
	subl	%edx, %ebp
	movl	%ebp, 116(%rsp)
	movslq	%ecx, %rcx
	movslq	-128(%rsp), %rbp
	addq	%rcx, %rbp
	movl	352(%r9), %ecx
	movl	%ecx, 172(%rsp)
	movl	344(%r9), %ecx
	movl	%ecx, 112(%rsp)
	movq	320(%r9), %rax
	movq	312(%r9), %rsi
	movl	120(%r9), %edx
	movl	96(%r9), %ecx
	movl	40(%r9), %r9d
	movl	%r9d, -112(%rsp)
	movq	(%rdi), %r9
	movq	%r9, 280(%rsp)
	movq	8(%rdi), %rdi
	movq	%rdi, 272(%rsp)
	leal	(%r8,%r14), %edi
	movl	%edi, 108(%rsp)
	negl	%r14d
	orl	%r8d, %r14d
	movq	%r14, 320(%rsp)
	movl	%ecx, -60(%rsp)
	subl	%edx, %ecx
	movl	%ecx, 104(%rsp)
	movslq	%r12d, %rcx
	decq	%rcx
	movslq	%esi, %r8
	leal	1(%r15), %esi
	movl	%esi, 100(%rsp)
	movslq	%r15d, %r12
	decl	%r15d
	movq	%r15, 336(%rsp)
	decq	%r12
	movslq	%eax, %r14
	movslq	%r11d, %rax
	movq	%rax, 264(%rsp)
	movl	%r13d, -64(%rsp)
	movl	%r13d, %eax
	negl	%eax
	movq	%rax, 312(%rsp)
	movl	%edx, %eax
	negl	%eax
	movq	%rax, 304(%rsp)
	vbroadcastss	.LCPI4_0(%rip), %ymm0
	vxorps	%xmm1, %xmm1, %xmm1
	leal	-8(%rbx), %esi
	movq	%r10, 328(%rsp)
	movq	%rbp, %rax
	movq	%rdx, 208(%rsp)
	addl	%r10d, %edx
	movl	%edx, 168(%rsp)
	movl	-24(%rsp), %edx
	movq	%rdx, 256(%rsp)
	leaq	(,%r8,4), %rdi
	movl	%esi, -56(%rsp)
	movslq	%esi, %rdx
	movq	%rdx, 240(%rsp)
	movq	%r14, 224(%rsp)
	.p2align	4
.LBB4_3:
	movq	%rax, 184(%rsp)
	imull	256(%rsp), %eax
	movl	-76(%rsp), %edx
	subl	%eax, %edx
	movl	%edx, %esi
	sarl	$31, %esi
	andnl	%edx, %esi, %esi
	movq	176(%rsp), %rdx
	subl	%eax, %edx
	movl	96(%rsp), %eax
	cmpl	%edx, %eax
	cmovll	%eax, %edx
	cmpl	$1, -24(%rsp)
	cmovel	%eax, %edx
	movl	%edx, 156(%rsp)
	cmpl	%edx, %esi
	jge	.LBB4_36
	movq	288(%rsp), %rdx
	movq	184(%rsp), %rax
	imulq	%rax, %rdx
	addq	272(%rsp), %rdx
	movq	%rdx, 344(%rsp)
	movq	296(%rsp), %rdx
	imulq	%rax, %rdx
	addq	280(%rsp), %rdx
	movq	%rdx, 248(%rsp)
	.p2align	4
.LBB4_5:
	movl	%esi, %eax
	cltd
	idivl	136(%rsp)
	movl	%edx, %r11d
	movl	%esi, 164(%rsp)
	movl	%esi, %eax
	cltd
	idivl	152(%rsp)
	movl	%eax, %r10d
	cmpl	$64, -68(%rsp)
	movl	$0, %r9d
	cmovbl	%r9d, %r11d
	cmovbl	%r9d, %r10d
	movl	%r10d, %esi
	sarl	$31, %esi
	subl	%esi, %r10d
	movl	%r10d, %eax
	cltd
	idivl	132(%rsp)
	movl	%edx, %ebp
	movl	%esi, %ebx
	movl	%r10d, %eax
	cltd
	idivl	148(%rsp)
	movl	%eax, %r10d
	andl	128(%rsp), %ebx
	addl	%ebp, %ebx
	andl	124(%rsp), %esi
	addl	%esi, %r10d
	shll	$6, %ebx
	cmpl	$64, -72(%rsp)
	cmovbl	%r9d, %r10d
	cmovbl	%r9d, %ebx
	movl	%r10d, %esi
	sarl	$31, %esi
	subl	%esi, %r10d
	movl	%r10d, %eax
	cltd
	idivl	320(%rsp)
	movl	%edx, %ebp
	movl	%r10d, %eax
	cltd
	idivl	108(%rsp)
	movl	%esi, %r9d
	andl	120(%rsp), %r9d
	addl	%ebp, %r9d
	andl	116(%rsp), %esi
	addl	%eax, %esi
	movq	200(%rsp), %rax
	testl	%eax, %eax
	cmovel	%eax, %r9d
	cmovel	%eax, %esi
	movl	%esi, -116(%rsp)
	leal	64(%rbx), %eax
	movq	216(%rsp), %rdx
	cmpl	%edx, %eax
	cmovgel	%edx, %eax
	movq	%r11, 48(%rsp)
	shll	$6, %r11d
	movl	-56(%rsp), %edx
	cmpl	%r11d, %edx
	movl	%r11d, %r15d
	cmovll	%edx, %r15d
	movq	%r11, 232(%rsp)
	leal	64(%r11), %r13d
	movq	192(%rsp), %rdx
	cmpl	%edx, %r13d
	cmovgel	%edx, %r13d
	addl	104(%rsp), %eax
	cmpl	$3, %eax
	movl	$2, %edx
	cmovll	%edx, %eax
	movl	100(%rsp), %edx
	cmpl	%eax, %edx
	cmovll	%edx, %eax
	movq	%rbx, 16(%rsp)
	movl	%ebx, %esi
	subl	208(%rsp), %esi
	movl	%esi, %edx
	sarl	$31, %edx
	movl	%esi, -16(%rsp)
	andnl	%esi, %edx, %r10d
	movq	336(%rsp), %rdx
	cmpl	%r10d, %edx
	cmovll	%edx, %r10d
	leal	-8(%r13), %esi
	cmpl	%esi, %r15d
	movslq	%esi, %rdx
	movq	%r15, -128(%rsp)
	cmovll	%r15d, %esi
	movl	%esi, -52(%rsp)
	movl	-64(%rsp), %esi
	movq	%r9, -104(%rsp)
	subl	%r9d, %esi
	movl	%esi, %r9d
	sarl	$31, %r9d
	andnl	%esi, %r9d, %r9d
	movl	-112(%rsp), %esi
	cmpl	%esi, %r9d
	cmovgel	%esi, %r9d
	movq	%r9, -48(%rsp)
	movl	%r10d, %esi
	notl	%esi
	addl	%eax, %esi
	movl	%r10d, 160(%rsp)
	movslq	%r10d, %rax
	testl	%esi, %esi
	jle	.LBB4_20
	movq	%r13, %r11
	subl	-128(%rsp), %r11d
	addl	$7, %r11d
	sarl	$3, %r11d
	movl	140(%rsp), %r9d
	subl	-104(%rsp), %r9d
	movl	%r9d, %r10d
	sarl	$31, %r10d
	andnl	%r9d, %r10d, %r9d
	movl	-112(%rsp), %r10d
	cmpl	%r10d, %r9d
	cmovgel	%r10d, %r9d
	movq	%r11, 80(%rsp)
	testl	%r11d, %r11d
	jle	.LBB4_20
	movq	-104(%rsp), %rbx
	movl	%ebx, %r10d
	subl	-64(%rsp), %r10d
	movl	-112(%rsp), %ebp
	subl	%r9d, %ebp
	movl	%r9d, %r13d
	movq	-48(%rsp), %r15
	subl	%r15d, %r13d
	leal	(%r15,%r10), %r11d
	movslq	%r10d, %r10
	movq	%r10, 64(%rsp)
	movslq	%r11d, %r10
	movl	%r15d, %r11d
	movq	%r11, 40(%rsp)
	movslq	-52(%rsp), %r11
	movq	%r11, 8(%rsp)
	movslq	-116(%rsp), %r11
	movl	%esi, %esi
	movq	%rsi, -8(%rsp)
	movq	%r13, 72(%rsp)
	negq	%r13
	movq	%r13, -88(%rsp)
	imulq	%rdi, %r10
	addq	248(%rsp), %r10
	movq	%r10, 56(%rsp)
	movq	%r14, %rsi
	imulq	%rax, %rsi
	movq	%r11, (%rsp)
	addq	%r11, %rsi
	movq	%rsi, -40(%rsp)
	movl	%ebp, -108(%rsp)
	movl	%ebp, %esi
	movq	%rsi, -96(%rsp)
	movq	312(%rsp), %rsi
	addl	%ebx, %esi
	addl	%r9d, %esi
	movslq	%esi, %rsi
	movq	%rsi, 32(%rsp)
	xorl	%r9d, %r9d
	.p2align	4
.LBB4_8:
	movq	%r9, %rsi
	shlq	$4, %rsi
	leaq	(%rsi,%rsi,4), %rsi
	subq	8(%rsp), %rsi
	movq	%r9, 24(%rsp)
	leaq	(%r9,%rax), %r15
	imulq	%r14, %r15
	addq	(%rsp), %r15
	movq	-32(%rsp), %r9
	leaq	(%r9,%rsi,4), %rsi
	movq	%rsi, 88(%rsp)
	xorl	%ebx, %ebx
	movq	-128(%rsp), %rsi
	movl	%esi, %r10d
	.p2align	4
.LBB4_9:
	movslq	%r10d, %r11
	cmpq	%rdx, %r11
	cmovgeq	%rdx, %r11
	movq	-128(%rsp), %rsi
	leal	(%rsi,%rbx,8), %esi
	cmpl	%esi, %edx
	cmovll	%edx, %esi
	movslq	%esi, %rsi
	leaq	(%r15,%rsi), %r9
	movq	248(%rsp), %r14
	leaq	(%r14,%r9,4), %r9
	vmovaps	%ymm0, %ymm2
	cmpl	$0, -48(%rsp)
	jle	.LBB4_12
	movq	64(%rsp), %rbp
	movq	40(%rsp), %r14
	vmovaps	%ymm0, %ymm2
	.p2align	4
.LBB4_11:
	movq	%rbp, %r13
	sarq	$63, %r13
	andnq	%rbp, %r13, %r13
	cmpq	%r13, %rcx
	cmovlq	%rcx, %r13
	imulq	%r8, %r13
	vmaxps	(%r9,%r13,4), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%rbp
	decq	%r14
	jne	.LBB4_11
.LBB4_12:
	cmpl	$0, 72(%rsp)
	jle	.LBB4_15
	addq	-40(%rsp), %r11
	movq	56(%rsp), %r14
	leaq	(%r14,%r11,4), %r11
	movq	-88(%rsp), %r14
	.p2align	4
.LBB4_14:
	vmaxps	(%r11), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	addq	%rdi, %r11
	incq	%r14
	jne	.LBB4_14
.LBB4_15:
	cmpl	$0, -108(%rsp)
	jle	.LBB4_18
	movq	32(%rsp), %r11
	movq	-96(%rsp), %r14
	.p2align	4
.LBB4_17:
	cmpq	%r11, %rcx
	movq	%r11, %r13
	cmovlq	%rcx, %r13
	imulq	%r8, %r13
	vmaxps	(%r9,%r13,4), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%r11
	decq	%r14
	jne	.LBB4_17
.LBB4_18:
	movq	88(%rsp), %r9
	vmovups	%ymm2, (%r9,%rsi,4)
	incl	%ebx
	addl	$8, %r10d
	cmpl	80(%rsp), %ebx
	jne	.LBB4_9
	movq	24(%rsp), %r9
	incq	%r9
	movq	224(%rsp), %r14
	addq	%r14, -40(%rsp)
	cmpq	-8(%rsp), %r9
	jne	.LBB4_8
.LBB4_20:
	movq	216(%rsp), %rsi
	subl	16(%rsp), %esi
	jle	.LBB4_35
	movq	%rsi, %r11
	movq	48(%rsp), %r9
	shll	$3, %r9d
	movq	208(%rsp), %rsi
	movl	%esi, %ebx
	movq	16(%rsp), %r10
	subl	%r10d, %ebx
	movq	-104(%rsp), %rsi
	imull	112(%rsp), %esi
	addl	-116(%rsp), %esi
	movq	%rsi, -104(%rsp)
	cmpl	$64, %r11d
	movl	$64, %esi
	cmovael	%esi, %r11d
	movq	%r11, 8(%rsp)
	movl	144(%rsp), %r11d
	movq	%r9, 48(%rsp)
	subl	%r9d, %r11d
	movl	%r11d, %esi
	sarl	$31, %esi
	movl	%r11d, -8(%rsp)
	andnl	%r11d, %esi, %r9d
	cmpl	$8, %r9d
	movl	$8, %esi
	cmovgel	%esi, %r9d
	movl	%r9d, 40(%rsp)
	movq	328(%rsp), %rsi
	leal	(%rbx,%rsi), %r9d
	movslq	-16(%rsp), %rsi
	movq	%rsi, -128(%rsp)
	movslq	232(%rsp), %rsi
	cmpq	%rdx, %rsi
	cmovlq	%rsi, %rdx
	movq	240(%rsp), %rsi
	cmpq	%rsi, %rdx
	cmovgeq	%rsi, %rdx
	shlq	$2, %rdx
	movq	-32(%rsp), %rsi
	subq	%rdx, %rsi
	movq	%rsi, -16(%rsp)
	movq	304(%rsp), %rdx
	addl	%r10d, %edx
	subl	160(%rsp), %edx
	movq	%rdx, -88(%rsp)
	movl	%r9d, -116(%rsp)
	movq	%rbx, (%rsp)
	movl	%ebx, %r10d
	movq	$0, -96(%rsp)
	.p2align	4
.LBB4_22:
	movl	%r9d, %edx
	sarl	$31, %edx
	movl	%r9d, 32(%rsp)
	andnl	%r9d, %edx, %edx
	movl	-60(%rsp), %r9d
	cmpl	%r9d, %edx
	cmovgel	%r9d, %edx
	movl	%r10d, %esi
	sarl	$31, %esi
	movl	%r10d, 24(%rsp)
	andnl	%r10d, %esi, %r11d
	cmpl	%r9d, %r11d
	cmovgel	%r9d, %r11d
	cmpl	$0, -8(%rsp)
	jle	.LBB4_34
	movl	-60(%rsp), %r10d
	movl	%r10d, %esi
	subl	%edx, %esi
	movq	%rsi, 88(%rsp)
	movq	-128(%rsp), %rsi
	addl	%edx, %esi
	movq	-88(%rsp), %r9
	addl	%r11d, %r9d
	movslq	%r9d, %r9
	shlq	$6, %r9
	subl	%r11d, %edx
	shlq	$6, %rdx
	negq	%r11
	movq	%r11, -40(%rsp)
	movslq	%esi, %rsi
	movq	%rsi, -48(%rsp)
	leaq	(%r9,%r9,4), %rbx
	movl	-116(%rsp), %esi
	movq	-96(%rsp), %r11
	subl	%r11d, %esi
	movl	%esi, %r9d
	sarl	$31, %r9d
	andnl	%esi, %r9d, %ebp
	cmpl	%r10d, %ebp
	cmovgel	%r10d, %ebp
	movq	(%rsp), %rsi
	subl	%r11d, %esi
	movl	%esi, %r9d
	sarl	$31, %r9d
	andnl	%esi, %r9d, %esi
	cmpl	%r10d, %esi
	cmovgel	%r10d, %esi
	leaq	(%rdx,%rdx,4), %r15
	movl	%esi, 72(%rsp)
	subl	%esi, %ebp
	movl	%ebp, -108(%rsp)
	movq	16(%rsp), %rdx
	addl	%r11d, %edx
	movl	168(%rsp), %esi
	subl	%edx, %esi
	imull	172(%rsp), %edx
	addl	-104(%rsp), %edx
	movl	%esi, %r9d
	sarl	$31, %r9d
	andnl	%esi, %r9d, %esi
	cmpl	%r10d, %esi
	cmovgel	%r10d, %esi
	subl	%esi, %r10d
	movl	%r10d, 64(%rsp)
	movslq	%edx, %rdx
	movq	344(%rsp), %rsi
	leaq	(%rsi,%rdx,4), %rdx
	movq	%rdx, 56(%rsp)
	addq	-16(%rsp), %rbx
	movq	%rbx, 80(%rsp)
	xorl	%r14d, %r14d
	movq	232(%rsp), %rdx
	movl	%edx, %r13d
	.p2align	4
.LBB4_24:
	movslq	%r13d, %rdx
	movq	240(%rsp), %rsi
	cmpq	%rsi, %rdx
	cmovgeq	%rsi, %rdx
	movq	48(%rsp), %rsi
	addl	%r14d, %esi
	shll	$3, %esi
	movl	-56(%rsp), %r9d
	cmpl	%esi, %r9d
	cmovll	%r9d, %esi
	movl	%esi, %r9d
	subl	-52(%rsp), %r9d
	movslq	%r9d, %r9
	vmovaps	%ymm0, %ymm2
	cmpl	$0, 72(%rsp)
	jle	.LBB4_27
	movq	-32(%rsp), %r10
	leaq	(%r10,%r9,4), %r10
	movq	-128(%rsp), %rbp
	movq	-40(%rsp), %r11
	vmovaps	%ymm0, %ymm2
	.p2align	4
.LBB4_26:
	movq	%rbp, %rbx
	sarq	$63, %rbx
	andnq	%rbp, %rbx, %rbx
	cmpq	%rbx, %r12
	cmovlq	%r12, %rbx
	subq	%rax, %rbx
	leaq	(%rbx,%rbx,4), %rbx
	shlq	$6, %rbx
	vmaxps	(%r10,%rbx), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%rbp
	incq	%r11
	jne	.LBB4_26
.LBB4_27:
	cmpl	$0, -108(%rsp)
	jle	.LBB4_30
	movq	80(%rsp), %r10
	leaq	(%r10,%rdx,4), %rdx
	xorl	%r10d, %r10d
	.p2align	4
.LBB4_29:
	vmaxps	(%rdx,%r10), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	addq	$320, %r10
	cmpq	%r10, %r15
	jne	.LBB4_29
.LBB4_30:
	cmpl	$0, 64(%rsp)
	jle	.LBB4_33
	movq	-32(%rsp), %rdx
	leaq	(%rdx,%r9,4), %rdx
	movq	-48(%rsp), %r9
	movq	88(%rsp), %r10
	.p2align	4
.LBB4_32:
	cmpq	%r9, %r12
	movq	%r9, %r11
	cmovlq	%r12, %r11
	subq	%rax, %r11
	leaq	(%r11,%r11,4), %r11
	shlq	$6, %r11
	vmaxps	(%rdx,%r11), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%r9
	decq	%r10
	jne	.LBB4_32
.LBB4_33:
	movslq	%esi, %rdx
	movq	56(%rsp), %rsi
	vmovups	%ymm2, (%rsi,%rdx,4)
	incl	%r14d
	addl	$8, %r13d
	cmpl	40(%rsp), %r14d
	jne	.LBB4_24
.LBB4_34:
	movq	-96(%rsp), %rsi
	incq	%rsi
	movl	24(%rsp), %r10d
	decl	%r10d
	incq	-128(%rsp)
	movl	32(%rsp), %r9d
	decl	%r9d
	movq	-88(%rsp), %rdx
	incl	%edx
	movq	%rdx, -88(%rsp)
	movq	%rsi, -96(%rsp)
	cmpq	8(%rsp), %rsi
	jne	.LBB4_22
.LBB4_35:
	movl	164(%rsp), %esi
	incl	%esi
	cmpl	156(%rsp), %esi
	movq	224(%rsp), %r14
	jne	.LBB4_5
.LBB4_36:
	movq	184(%rsp), %rax
	cmpq	264(%rsp), %rax
	leaq	1(%rax), %rax
	jne	.LBB4_3
.LBB4_37:
	xorl	%eax, %eax
	addq	$352, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end4:
	.size	sample_poolgen_code0_case1, .Lfunc_end4-sample_poolgen_code0_case1
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI5_0:
	.long	0xff800000
	.section	.text.sample_poolgen_code0_case0,"ax",@progbits
	.globl	sample_poolgen_code0_case0
	.p2align	4
	.type	sample_poolgen_code0_case0,@function
sample_poolgen_code0_case0:
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$336, %rsp
	movq	%rdx, %r9
	movl	88(%rdx), %eax
	movl	32(%rdx), %edx
	movq	16(%r9), %r10
	movq	%r10, 168(%rsp)
	addl	$7, %r10d
	movl	%r10d, -88(%rsp)
	sarl	$3, %r10d
	movq	%rax, -48(%rsp)
	addl	$63, %eax
	movl	%eax, -92(%rsp)
	sarl	$6, %eax
	movl	%eax, %r14d
	movq	%rdx, -56(%rsp)
	imull	%edx, %eax
	movl	%r10d, %ebp
	imull	%r10d, %eax
	cmpl	$2, %eax
	movl	$1, %r10d
	movl	%eax, 60(%rsp)
	cmovgel	%eax, %r10d
	movq	8(%r9), %r11
	movslq	%r11d, %rax
	movq	%r10, %rdx
	imulq	%rax, %rdx
	cmpq	$1073741825, %rdx
	movl	$1, %eax
	cmovgel	%eax, %r10d
	movq	%r10, -64(%rsp)
	movq	%r8, 152(%rsp)
	movl	%ecx, -96(%rsp)
	cmpl	%ecx, %r8d
	jle	.LBB5_29
	movl	-96(%rsp), %eax
	movl	%eax, %ecx
	sarl	$31, %ecx
	subl	%ecx, %eax
	cltd
	movq	-64(%rsp), %rbx
	idivl	%ebx
	movl	%eax, %r10d
	xorl	%r8d, %r8d
	movq	152(%rsp), %rax
	testl	%eax, %eax
	setle	%r8b
	addl	%r8d, %eax
	decl	%eax
	cltd
	idivl	%ebx
	movq	%r10, -128(%rsp)
	leal	(%r10,%rcx), %edx
	subl	%r8d, %eax
	decl	%r11d
	cmpl	%eax, %r11d
	cmovgel	%eax, %r11d
	cmpl	%r11d, %edx
	jg	.LBB5_29
	movq	80(%r9), %r15
	movl	64(%r9), %r12d
	movq	24(%r9), %rax
	movq	304(%r9), %rdx
	movq	336(%r9), %r8
	shlq	$2, %r8
	movq	%r8, 240(%rsp)
	shlq	$2, %rdx
	movq	%rdx, 248(%rsp)
	addq	$63, %rsi
	andq	$-64, %rsi
	movq	%rsi, 184(%rsp)
	movq	168(%rsp), %rbx
	movl	%ebx, %edx
	imull	%r15d, %edx
	movl	%edx, %esi
	imull	%eax, %esi
	movl	%esi, 112(%rsp)
	movl	%ebx, %esi
	imull	-48(%rsp), %esi
	movl	%esi, 108(%rsp)
	movl	%r15d, %r8d
	sarl	$31, %r8d
	andnl	%r15d, %r8d, %r10d
	movl	%eax, %r8d
	sarl	$31, %r8d
	andnl	%eax, %r8d, %esi
	addl	%r12d, %esi
	movl	%esi, 104(%rsp)
	xorl	%r8d, %r8d
	cmpl	$8, -88(%rsp)
	setb	%r8b
	movl	%r8d, %esi
	negl	%esi
	orl	%ebp, %esi
	movl	%esi, 100(%rsp)
	addl	%r8d, %ebp
	movl	%ebp, 120(%rsp)
	xorl	%r8d, %r8d
	movl	-92(%rsp), %esi
	cmpl	$64, %esi
	setb	%r8b
	movl	%r8d, %ebp
	negl	%ebp
	orl	%r14d, %ebp
	movl	%ebp, 96(%rsp)
	movl	%r14d, %ebp
	addl	%r8d, %r14d
	movl	%r14d, 116(%rsp)
	movl	%esi, %r8d
	sarl	$31, %r8d
	xorl	%r8d, %ebp
	movl	%r8d, %esi
	notl	%esi
	addl	%esi, %ebp
	movl	%ebp, 92(%rsp)
	subl	%r8d, %esi
	movl	%esi, 88(%rsp)
	xorl	%r14d, %r14d
	movq	-56(%rsp), %rsi
	testl	%esi, %esi
	sete	%r14b
	movl	%esi, %r8d
	sarl	$31, %r8d
	movl	%r8d, %ebp
	xorl	%esi, %ebp
	movl	%r8d, %r13d
	notl	%r13d
	addl	%r13d, %ebp
	movl	%ebp, 84(%rsp)
	subl	%r8d, %r13d
	movl	%r13d, 80(%rsp)
	movslq	%ecx, %rcx
	movslq	-128(%rsp), %r8
	addq	%rcx, %r8
	movslq	%edx, %r13
	movl	120(%r9), %edx
	movl	96(%r9), %ebp
	movl	40(%r9), %ecx
	movl	%ecx, -120(%rsp)
	movq	(%rdi), %rcx
	movq	%rcx, 232(%rsp)
	movq	8(%rdi), %rcx
	movq	%rcx, 224(%rsp)
	leal	(%rsi,%r14), %ecx
	movl	%ecx, 76(%rsp)
	negl	%r14d
	orl	%esi, %r14d
	movq	%r14, 280(%rsp)
	movl	%ebp, %ecx
	subl	%edx, %ecx
	movl	%ecx, 72(%rsp)
	movslq	%eax, %rcx
	decq	%rcx
	leal	1(%r15), %eax
	movl	%eax, 68(%rsp)
	movslq	%r15d, %rax
	decl	%r15d
	movq	%r15, 296(%rsp)
	decq	%rax
	movq	%rax, 192(%rsp)
	movslq	%r11d, %rax
	movq	%rax, 216(%rsp)
	movl	%r12d, -84(%rsp)
	movl	%r12d, %eax
	negl	%eax
	movq	%rax, 272(%rsp)
	movl	%edx, %eax
	negl	%eax
	movq	%rax, 264(%rsp)
	vbroadcastss	.LCPI5_0(%rip), %ymm0
	vxorps	%xmm1, %xmm1, %xmm1
	leal	-8(%rbx), %esi
	movq	%r10, 288(%rsp)
	movq	%rdx, 176(%rsp)
	leal	(%r10,%rdx), %eax
	movl	%eax, 144(%rsp)
	movslq	%ebx, %rbx
	movl	-64(%rsp), %eax
	movq	%rax, 208(%rsp)
	leaq	(,%r13,4), %r14
	movl	%esi, 64(%rsp)
	movslq	%esi, %rax
	movq	%rax, 256(%rsp)
	movq	%rbx, -8(%rsp)
	movl	%ebp, -76(%rsp)
	jmp	.LBB5_3
	.p2align	4
.LBB5_28:
	movq	160(%rsp), %rax
	cmpq	216(%rsp), %rax
	leaq	1(%rax), %r8
	je	.LBB5_29
.LBB5_3:
	movq	%r8, 160(%rsp)
	movl	%r8d, %eax
	imull	208(%rsp), %eax
	movl	-96(%rsp), %edx
	subl	%eax, %edx
	movl	%edx, %esi
	sarl	$31, %esi
	andnl	%edx, %esi, %esi
	movq	152(%rsp), %rdx
	subl	%eax, %edx
	movl	60(%rsp), %eax
	cmpl	%edx, %eax
	cmovll	%eax, %edx
	cmpl	$1, -64(%rsp)
	cmovel	%eax, %edx
	movl	%edx, 124(%rsp)
	cmpl	%edx, %esi
	jge	.LBB5_28
	movq	240(%rsp), %rdx
	movq	160(%rsp), %rax
	imulq	%rax, %rdx
	addq	224(%rsp), %rdx
	movq	%rdx, 304(%rsp)
	movq	248(%rsp), %rdx
	imulq	%rax, %rdx
	addq	232(%rsp), %rdx
	movq	%rdx, 200(%rsp)
	jmp	.LBB5_5
	.p2align	4
.LBB5_27:
	movl	140(%rsp), %esi
	incl	%esi
	cmpl	124(%rsp), %esi
	je	.LBB5_28
.LBB5_5:
	movl	%esi, %eax
	cltd
	idivl	100(%rsp)
	movl	%edx, %r9d
	movl	%esi, 140(%rsp)
	movl	%esi, %eax
	cltd
	idivl	120(%rsp)
	movl	%eax, %r10d
	shll	$3, %r9d
	cmpl	$8, -88(%rsp)
	movl	$0, %edi
	cmovbl	%edi, %r10d
	cmovbl	%edi, %r9d
	movl	%r10d, %esi
	sarl	$31, %esi
	subl	%esi, %r10d
	movl	%r10d, %eax
	cltd
	idivl	96(%rsp)
	movl	%edx, %r11d
	movl	%esi, %r8d
	movl	%r10d, %eax
	cltd
	idivl	116(%rsp)
	movl	%eax, %r10d
	andl	92(%rsp), %r8d
	addl	%r11d, %r8d
	andl	88(%rsp), %esi
	addl	%esi, %r10d
	shll	$6, %r8d
	cmpl	$64, -92(%rsp)
	cmovbl	%edi, %r10d
	cmovbl	%edi, %r8d
	movl	%r10d, %esi
	sarl	$31, %esi
	subl	%esi, %r10d
	movl	%r10d, %eax
	cltd
	idivl	280(%rsp)
	movl	%edx, %r11d
	movl	%esi, %edi
	andl	84(%rsp), %edi
	movl	%r10d, %eax
	cltd
	idivl	76(%rsp)
	addl	%r11d, %edi
	andl	80(%rsp), %esi
	addl	%eax, %esi
	movq	-56(%rsp), %rax
	testl	%eax, %eax
	cmovel	%eax, %edi
	cmovel	%eax, %esi
	movl	%esi, -80(%rsp)
	leal	64(%r8), %edx
	movq	-48(%rsp), %rax
	cmpl	%eax, %edx
	cmovgel	%eax, %edx
	movl	64(%rsp), %eax
	cmpl	%r9d, %eax
	movl	%r9d, %r11d
	cmovll	%eax, %r11d
	movq	%r9, 312(%rsp)
	leal	8(%r9), %esi
	movq	168(%rsp), %rax
	cmpl	%eax, %esi
	movl	%eax, %r9d
	movl	%esi, 136(%rsp)
	cmovll	%esi, %r9d
	addl	72(%rsp), %edx
	cmpl	$3, %edx
	movl	$2, %eax
	cmovll	%eax, %edx
	movl	68(%rsp), %eax
	cmpl	%edx, %eax
	cmovll	%eax, %edx
	movq	%r8, -24(%rsp)
	movl	%r8d, %esi
	subl	176(%rsp), %esi
	movl	%esi, %eax
	sarl	$31, %eax
	movl	%esi, 128(%rsp)
	andnl	%esi, %eax, %r8d
	movq	296(%rsp), %rax
	cmpl	%r8d, %eax
	cmovll	%eax, %r8d
	movq	%r9, -40(%rsp)
	leal	-8(%r9), %eax
	cmpl	%eax, %r11d
	movslq	%eax, %r10
	movq	%r11, -128(%rsp)
	cmovll	%r11d, %eax
	movl	%eax, -116(%rsp)
	movl	-84(%rsp), %eax
	movq	%rdi, -32(%rsp)
	subl	%edi, %eax
	movl	%eax, %esi
	sarl	$31, %esi
	andnl	%eax, %esi, %esi
	movl	-120(%rsp), %eax
	cmpl	%eax, %esi
	cmovgel	%eax, %esi
	movq	%rsi, -104(%rsp)
	movl	%r8d, %eax
	notl	%eax
	addl	%edx, %eax
	movl	%r8d, 132(%rsp)
	movslq	%r8d, %r12
	testl	%eax, %eax
	movq	%r12, (%rsp)
	jle	.LBB5_20
	movq	-40(%rsp), %rdx
	movl	%edx, %r8d
	subl	-128(%rsp), %r8d
	addl	$7, %r8d
	sarl	$3, %r8d
	movl	104(%rsp), %edx
	subl	-32(%rsp), %edx
	movl	%edx, %esi
	sarl	$31, %esi
	andnl	%edx, %esi, %edi
	movl	-120(%rsp), %edx
	cmpl	%edx, %edi
	cmovgel	%edx, %edi
	movl	%r8d, -108(%rsp)
	testl	%r8d, %r8d
	jle	.LBB5_20
	movl	112(%rsp), %edx
	imull	-80(%rsp), %edx
	movq	-32(%rsp), %r9
	movl	%r9d, %esi
	subl	-84(%rsp), %esi
	movl	-120(%rsp), %ebp
	subl	%edi, %ebp
	movl	%edi, %r15d
	movq	-104(%rsp), %r11
	subl	%r11d, %r15d
	movq	-40(%rsp), %r8
	subl	-116(%rsp), %r8d
	movl	%r8d, 148(%rsp)
	leal	(%r11,%rsi), %r8d
	movslq	%esi, %rsi
	movq	%rsi, 48(%rsp)
	movslq	%r8d, %rsi
	movl	%r11d, %r8d
	movq	%r8, 32(%rsp)
	movslq	%edx, %r8
	movl	%eax, %eax
	movq	%rax, 320(%rsp)
	movq	%r15, -72(%rsp)
	negq	%r15
	movq	%r15, 24(%rsp)
	imulq	%r14, %rsi
	addq	200(%rsp), %rsi
	movq	%rsi, 40(%rsp)
	movq	%rbx, %rdx
	imulq	%r12, %rdx
	movq	%r8, 328(%rsp)
	addq	%r8, %rdx
	movl	%ebp, -112(%rsp)
	movl	%ebp, %eax
	movq	%rax, 16(%rsp)
	movq	272(%rsp), %rax
	addl	%r9d, %eax
	addl	%edi, %eax
	cltq
	movq	%rax, 8(%rsp)
	xorl	%esi, %esi
	.p2align	4
.LBB5_8:
	movl	148(%rsp), %eax
	imull	%esi, %eax
	subl	-116(%rsp), %eax
	movq	%rsi, -16(%rsp)
	leaq	(%rsi,%r12), %rdi
	imulq	%rbx, %rdi
	addq	328(%rsp), %rdi
	cltq
	movq	184(%rsp), %rsi
	leaq	(%rsi,%rax,4), %r8
	xorl	%r15d, %r15d
	movq	-128(%rsp), %rax
	movl	%eax, %ebx
	.p2align	4
.LBB5_9:
	movslq	%ebx, %r9
	cmpq	%r10, %r9
	cmovgeq	%r10, %r9
	movq	-128(%rsp), %rax
	leal	(%rax,%r15,8), %eax
	cmpl	%eax, %r10d
	cmovll	%r10d, %eax
	movslq	%eax, %r11
	leaq	(%rdi,%r11), %rax
	movq	200(%rsp), %rsi
	leaq	(%rsi,%rax,4), %rbp
	vmovaps	%ymm0, %ymm2
	cmpl	$0, -104(%rsp)
	jle	.LBB5_12
	movq	48(%rsp), %r12
	movq	32(%rsp), %rax
	vmovaps	%ymm0, %ymm2
	.p2align	4
.LBB5_11:
	movq	%r12, %rsi
	sarq	$63, %rsi
	andnq	%r12, %rsi, %rsi
	cmpq	%rsi, %rcx
	cmovlq	%rcx, %rsi
	imulq	%r13, %rsi
	vmaxps	(%rbp,%rsi,4), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%r12
	decq	%rax
	jne	.LBB5_11
.LBB5_12:
	cmpl	$0, -72(%rsp)
	jle	.LBB5_15
	addq	%rdx, %r9
	movq	40(%rsp), %rax
	leaq	(%rax,%r9,4), %rax
	movq	24(%rsp), %rsi
	.p2align	4
.LBB5_14:
	vmaxps	(%rax), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	addq	%r14, %rax
	incq	%rsi
	jne	.LBB5_14
.LBB5_15:
	cmpl	$0, -112(%rsp)
	jle	.LBB5_18
	movq	8(%rsp), %rax
	movq	16(%rsp), %rsi
	.p2align	4
.LBB5_17:
	cmpq	%rax, %rcx
	movq	%rax, %r9
	cmovlq	%rcx, %r9
	imulq	%r13, %r9
	vmaxps	(%rbp,%r9,4), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%rax
	decq	%rsi
	jne	.LBB5_17
.LBB5_18:
	vmovups	%ymm2, (%r8,%r11,4)
	incl	%r15d
	addl	$8, %ebx
	cmpl	-108(%rsp), %r15d
	jne	.LBB5_9
	movq	-16(%rsp), %rsi
	incq	%rsi
	movq	-8(%rsp), %rbx
	addq	%rbx, %rdx
	cmpq	320(%rsp), %rsi
	movq	(%rsp), %r12
	jne	.LBB5_8
.LBB5_20:
	movq	-48(%rsp), %rax
	subl	-24(%rsp), %eax
	movl	-76(%rsp), %r15d
	jle	.LBB5_27
	movq	%rax, %rdx
	movq	176(%rsp), %rax
	movl	%eax, %r11d
	movq	-24(%rsp), %r9
	subl	%r9d, %r11d
	cmpl	$64, %edx
	movl	$64, %eax
	cmovael	%eax, %edx
	movq	%rdx, 48(%rsp)
	movl	-80(%rsp), %edx
	imull	-56(%rsp), %edx
	addl	-32(%rsp), %edx
	imull	108(%rsp), %edx
	movq	-40(%rsp), %rdi
	movl	-116(%rsp), %esi
	subl	%esi, %edi
	movq	288(%rsp), %rax
	leal	(%r11,%rax), %ebp
	movslq	%r9d, %rax
	movq	%rax, 24(%rsp)
	movq	-128(%rsp), %r8
	movslq	%r8d, %rax
	subl	%esi, %r8d
	movslq	%edx, %rdx
	movq	304(%rsp), %rsi
	leaq	(%rsi,%rax,4), %rax
	leaq	(%rax,%rdx,4), %rax
	movq	%rax, 16(%rsp)
	movslq	%edi, %rdi
	movslq	%r8d, %rax
	movq	184(%rsp), %rsi
	leaq	(%rsi,%rax,4), %rdx
	movslq	128(%rsp), %rax
	movq	%rax, -128(%rsp)
	movl	312(%rsp), %eax
	movq	256(%rsp), %r8
	cmpq	%rax, %r8
	cmovlq	%r8, %rax
	cmpq	%r10, %rax
	cmovlq	%rax, %r10
	shlq	$2, %r10
	leaq	(%rsi,%rax,4), %rax
	subq	%r10, %rax
	movq	%rax, 8(%rsp)
	movq	264(%rsp), %rax
	addl	%r9d, %eax
	subl	132(%rsp), %eax
	movl	%eax, -104(%rsp)
	movslq	136(%rsp), %r8
	cmpq	%rbx, %r8
	cmovgeq	%rbx, %r8
	leaq	(,%rdi,4), %rax
	movq	%rax, -16(%rsp)
	shlq	$2, %r8
	subq	%r10, %r8
	movl	%ebp, 32(%rsp)
	movq	%r11, 40(%rsp)
	movl	%r11d, %r10d
	xorl	%r9d, %r9d
	.p2align	4
.LBB5_22:
	movl	%ebp, %eax
	sarl	$31, %eax
	movl	%ebp, -108(%rsp)
	andnl	%ebp, %eax, %eax
	cmpl	%r15d, %eax
	cmovgel	%r15d, %eax
	movq	%rax, -72(%rsp)
	movl	%r10d, %esi
	sarl	$31, %esi
	movl	%r10d, -112(%rsp)
	andnl	%r10d, %esi, %r11d
	cmpl	%r15d, %r11d
	cmovgel	%r15d, %r11d
	movq	40(%rsp), %rax
	movl	%eax, %esi
	subl	%r9d, %esi
	movl	%esi, %r10d
	sarl	$31, %r10d
	andnl	%esi, %r10d, %esi
	cmpl	%r15d, %esi
	cmovgel	%r15d, %esi
	movq	-24(%rsp), %r10
	addl	%r9d, %r10d
	movl	144(%rsp), %ebp
	subl	%r10d, %ebp
	movl	%ebp, %r10d
	sarl	$31, %r10d
	andnl	%ebp, %r10d, %ebp
	cmpl	%r15d, %ebp
	cmovgel	%r15d, %ebp
	vmovaps	%ymm0, %ymm2
	testl	%esi, %esi
	movq	192(%rsp), %rbx
	jle	.LBB5_25
	movq	%r12, %rax
	movq	%r11, %r15
	negq	%r15
	movq	-128(%rsp), %r10
	vmovaps	%ymm0, %ymm2
	.p2align	4
.LBB5_24:
	movq	%r10, %r12
	sarq	$63, %r12
	andnq	%r10, %r12, %r12
	cmpq	%r12, %rbx
	cmovlq	%rbx, %r12
	subq	%rax, %r12
	imulq	%rdi, %r12
	vmaxps	(%rdx,%r12,4), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%r10
	incq	%r15
	jne	.LBB5_24
.LBB5_25:
	movl	32(%rsp), %r10d
	subl	%r9d, %r10d
	movl	%r10d, %r15d
	sarl	$31, %r15d
	andnl	%r10d, %r15d, %r10d
	movl	-76(%rsp), %r15d
	cmpl	%r15d, %r10d
	cmovgel	%r15d, %r10d
	cmpl	%esi, %r10d
	jle	.LBB5_26
	movq	-72(%rsp), %r12
	movl	%r12d, %esi
	subl	%r11d, %esi
	addl	-104(%rsp), %r11d
	movslq	%r11d, %r10
	imulq	-16(%rsp), %r10
	addq	8(%rsp), %r10
	movq	-8(%rsp), %rbx
	.p2align	4
.LBB5_31:
	vmaxps	(%r10), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	addq	%r8, %r10
	decq	%rsi
	jne	.LBB5_31
	cmpl	%ebp, %r15d
	movq	192(%rsp), %r11
	jle	.LBB5_33
.LBB5_34:
	movl	%r15d, %esi
	subl	%r12d, %esi
	movq	-128(%rsp), %rax
	addl	%r12d, %eax
	cltq
	movq	(%rsp), %r12
	.p2align	4
.LBB5_35:
	cmpq	%rax, %r11
	movq	%rax, %r10
	cmovlq	%r11, %r10
	subq	%r12, %r10
	imulq	%rdi, %r10
	vmaxps	(%rdx,%r10,4), %ymm2, %ymm3
	vcmpunordps	%ymm1, %ymm2, %ymm2
	vorps	%ymm3, %ymm2, %ymm2
	incq	%rax
	decq	%rsi
	jne	.LBB5_35
.LBB5_36:
	movq	24(%rsp), %rax
	addq	%r9, %rax
	imulq	%rbx, %rax
	movq	16(%rsp), %rsi
	vmovups	%ymm2, (%rsi,%rax,4)
	incq	%r9
	movl	-112(%rsp), %r10d
	decl	%r10d
	incq	-128(%rsp)
	movl	-108(%rsp), %ebp
	decl	%ebp
	incl	-104(%rsp)
	cmpq	48(%rsp), %r9
	jne	.LBB5_22
	jmp	.LBB5_27
.LBB5_26:
	movq	-8(%rsp), %rbx
	movq	-72(%rsp), %r12
	cmpl	%ebp, %r15d
	movq	192(%rsp), %r11
	jg	.LBB5_34
.LBB5_33:
	movq	(%rsp), %r12
	jmp	.LBB5_36
.LBB5_29:
	xorl	%eax, %eax
	addq	$336, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end5:
	.size	sample_poolgen_code0_case0, .Lfunc_end5-sample_poolgen_code0_case0
	.section	.text.sample_poolgen_code0,"ax",@progbits
	.globl	sample_poolgen_code0
	.p2align	4
	.type	sample_poolgen_code0,@function
sample_poolgen_code0:
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$232, %rsp
	movq	%rdx, %rbx
	movl	32(%rdx), %eax
	cmpl	$1, %eax
	movl	%eax, %r9d
	adcl	$0, %r9d
	movl	%r9d, 20(%rsp)
	cmpl	$1, %eax
	movq	%rax, %r10
	movq	%rax, 120(%rsp)
	movl	88(%rdx), %r15d
	movl	16(%rdx), %eax
	movq	%rdx, 32(%rsp)
	sete	16(%rsp)
	leal	7(%rax), %r9d
	movq	%rax, %r11
	movl	%r9d, %r14d
	sarl	$3, %r14d
	leal	63(%r15), %r12d
	movl	%r12d, %ebp
	sarl	$6, %ebp
	movl	%ebp, %edx
	imull	%r10d, %edx
	movl	%r14d, %eax
	movl	%edx, 60(%rsp)
	imull	%edx, %eax
	xorl	%edx, %edx
	cmpl	$-7, %r11d
	movq	%r11, %r13
	movq	%r11, 40(%rsp)
	setl	%dl
	xorl	%r10d, %r10d
	testl	%eax, %eax
	setg	%r10b
	leal	-1(%rdx,%rdx), %r11d
	movl	$0, %edx
	cmovgl	%edx, %r11d
	subl	%r10d, %eax
	cmpl	$8, %r9d
	movl	%r14d, %r10d
	adcl	$0, %r10d
	movl	24(%rbx), %edx
	movq	%rdx, 112(%rsp)
	cltd
	idivl	%r10d
	addl	%r11d, %eax
	cmpl	$8, %r9d
	movl	$0, %r9d
	cmovbl	%r9d, %eax
	testl	%r13d, %r13d
	movl	$0, %edx
	cmovgl	%eax, %edx
	cmovgl	%r9d, %eax
	testl	%r15d, %r15d
	movl	%eax, %r9d
	cmovgl	%edx, %r9d
	cmovlel	%edx, %eax
	xorl	%r10d, %r10d
	cmpl	$-63, %r15d
	movq	%r15, %r11
	setl	%r10b
	cmpl	$64, %r12d
	movl	%ebp, %r13d
	adcl	$0, %r13d
	cmpl	$0, 120(%rsp)
	movl	%eax, %ebx
	cmovgl	%r9d, %ebx
	cmovlel	%r9d, %eax
	sete	7(%rsp)
	movl	%eax, %r9d
	sarl	$31, %r9d
	subl	%r9d, %eax
	cltd
	idivl	%r13d
	movl	%eax, %r15d
	leal	-1(,%r10,2), %r10d
	andl	%r10d, %r9d
	addl	%r9d, %r15d
	cmpl	$64, %r12d
	movl	$0, %eax
	cmovbl	%eax, %r15d
	movl	%ebx, %r9d
	sarl	$31, %r9d
	subl	%r9d, %ebx
	movl	%ebx, %eax
	cltd
	movl	%r13d, 176(%rsp)
	idivl	%r13d
	movl	%r10d, 172(%rsp)
	andl	%r10d, %r9d
	addl	%r9d, %eax
	movl	%r12d, 180(%rsp)
	cmpl	$64, %r12d
	movl	$0, %edx
	cmovbl	%edx, %eax
	movl	$-8, %edx
	movq	40(%rsp), %rbx
	subl	%ebx, %edx
	sarl	$3, %edx
	cmpl	$2, %r14d
	movl	$1, %r9d
	movq	%r14, 224(%rsp)
	cmovgel	%r14d, %r9d
	decl	%r9d
	cmpl	%r9d, %edx
	cmovgl	%edx, %r9d
	leal	(,%r9,8), %edx
	leal	-8(%rbx), %r10d
	cmpl	%edx, %r10d
	movl	%r10d, 56(%rsp)
	cmovll	%r10d, %edx
	movl	%edx, %r10d
	sarl	$31, %r10d
	andnl	%edx, %r10d, %r10d
	movq	%r10, 88(%rsp)
	addl	$15, %r10d
	andl	$2147483640, %r10d
	addl	%edx, %r10d
	cmpl	%ebx, %r10d
	leal	8(,%r9,8), %edx
	cmovgel	%ebx, %r10d
	cmpl	%r10d, %edx
	cmovll	%edx, %r10d
	movl	$-64, %edx
	subl	%r11d, %edx
	sarl	$6, %edx
	cmpl	$2, %ebp
	movl	$1, %r9d
	cmovll	%r9d, %ebp
	decl	%ebp
	cmpl	%ebp, %edx
	cmovgl	%edx, %ebp
	shll	$6, %ebp
	addl	$64, %ebp
	movq	%r11, %rdx
	movq	%r11, 136(%rsp)
	cmpl	%edx, %ebp
	movl	%edx, %r9d
	movl	%ebp, 160(%rsp)
	cmovll	%ebp, %r9d
	movq	%r9, 200(%rsp)
	movq	32(%rsp), %r11
	movl	120(%r11), %edx
	movq	%rdx, 144(%rsp)
	movl	%edx, %r14d
	sarl	$31, %r14d
	andl	%edx, %r14d
	negl	%r14d
	movl	80(%r11), %edx
	movq	%rdx, 80(%rsp)
	decl	%edx
	cmpl	%r14d, %edx
	movl	%edx, 156(%rsp)
	cmovll	%edx, %r14d
	movl	64(%r11), %r13d
	movl	%r13d, %ebx
	sarl	$31, %ebx
	andl	%r13d, %ebx
	negl	%ebx
	movq	112(%rsp), %rdx
	decl	%edx
	cmpl	%ebx, %edx
	cmovll	%edx, %ebx
	movl	%eax, %r9d
	sarl	$31, %r9d
	subl	%r9d, %eax
	movl	352(%r11), %edx
	movl	%edx, 48(%rsp)
	movl	320(%r11), %edx
	movl	%edx, 24(%rsp)
	movl	112(%r11), %r12d
	movl	104(%r11), %edx
	movl	%edx, 76(%rsp)
	movl	96(%r11), %edx
	movl	%edx, 108(%rsp)
	movl	56(%r11), %edx
	movq	%rdx, 208(%rsp)
	movl	48(%r11), %edx
	movl	%edx, 72(%rsp)
	cltd
	movl	20(%rsp), %r11d
	idivl	%r11d
	movl	%eax, 8(%rsp)
	movl	%r15d, %ebp
	sarl	$31, %ebp
	subl	%ebp, %r15d
	movl	%r15d, %eax
	cltd
	idivl	%r11d
	movq	120(%rsp), %rdx
	movl	%edx, %r11d
	sarl	$31, %r11d
	movq	%r11, 128(%rsp)
	addl	%r11d, %r11d
	andnl	%r9d, %r11d, %r9d
	andnl	%ebp, %r11d, %r11d
	movq	%rdx, %rbp
	negl	%edx
	cmovsl	%ebp, %edx
	addl	%eax, %r11d
	setns	68(%rsp)
	addl	8(%rsp), %r9d
	setle	64(%rsp)
	cmpl	$1, %edx
	adcl	$0, %edx
	orl	%r14d, %ebx
	movl	%ebx, 8(%rsp)
	cmpl	$9, %r10d
	movl	$8, %eax
	cmovll	%eax, %r10d
	movl	72(%rsp), %eax
	xorl	$1, %eax
	cmpq	$1, 208(%rsp)
	sete	5(%rsp)
	movl	76(%rsp), %r9d
	xorl	$1, %r9d
	orl	%eax, %r9d
	sete	%r11b
	movl	%r12d, 168(%rsp)
	cmpl	$1, %r12d
	sete	%al
	movq	144(%rsp), %r9
	movq	80(%rsp), %rbx
	addl	%ebx, %r9d
	movq	%r9, 184(%rsp)
	movq	136(%rsp), %r12
	cmpl	%r12d, %r9d
	setge	%bl
	movq	112(%rsp), %r15
	addl	%r15d, %r13d
	movq	%r13, 192(%rsp)
	cmpl	%ebp, %r13d
	setge	%bpl
	andb	%bl, %bpl
	andb	5(%rsp), %r11b
	andb	%bpl, %r11b
	andb	%al, %r11b
	movb	%r11b, 5(%rsp)
	movq	40(%rsp), %r9
	movl	%r9d, %eax
	movq	%r12, %r11
	imull	%r11d, %eax
	movq	32(%rsp), %r12
	cmpl	344(%r12), %eax
	sete	12(%rsp)
	cmpl	$1, %r11d
	sete	%al
	cmpl	%r9d, 48(%rsp)
	sete	6(%rsp)
	movq	80(%rsp), %rbp
	cmpl	$1, %ebp
	sete	%r11b
	cmpl	%r9d, 24(%rsp)
	sete	96(%rsp)
	cmpl	$1, %r15d
	sete	%bl
	movl	%r9d, %r13d
	imull	%ebp, %r13d
	cmpl	312(%r12), %r13d
	movq	120(%rsp), %r12
	movq	%rsi, 48(%rsp)
	movq	%rdi, 24(%rsp)
	sete	%sil
	movl	108(%rsp), %edi
	subl	144(%rsp), %edi
	movq	%rdi, 216(%rsp)
	movq	200(%rsp), %r15
	leal	(%r15,%rdi), %r13d
	cmpl	$3, %r13d
	movl	$2, %edi
	cmovgel	%r13d, %edi
	leal	1(%rbp), %r15d
	cmpl	%edi, %r15d
	cmovll	%r15d, %edi
	movl	%r14d, 164(%rsp)
	movl	%r14d, %r15d
	notl	%r15d
	addl	%edi, %r15d
	movl	$-64, %r13d
	movl	%edx, 104(%rsp)
	cmpl	%r12d, %edx
	jg	.LBB6_15
	cmpl	$0, 8(%rsp)
	js	.LBB6_15
	movzbl	12(%rsp), %edx
	orb	%dl, 16(%rsp)
	je	.LBB6_15
	orb	6(%rsp), %al
	je	.LBB6_15
	orb	96(%rsp), %r11b
	je	.LBB6_15
	orb	%sil, %bl
	je	.LBB6_15
	cmpl	%r9d, %r10d
	jg	.LBB6_15
	movq	88(%rsp), %rax
	addl	$8, %eax
	cmpl	%r9d, %eax
	jg	.LBB6_15
	movzbl	68(%rsp), %edx
	andb	64(%rsp), %dl
	movzbl	7(%rsp), %eax
	orb	%dl, %al
	testb	$1, %al
	je	.LBB6_15
	cmpl	$8192, %r15d
	jg	.LBB6_15
	cmpb	$0, 5(%rsp)
	je	.LBB6_15
	movq	24(%rsp), %rdi
	movq	48(%rsp), %rsi
	movq	32(%rsp), %rdx
	callq	sample_poolgen_code0_case0@PLT
	jmp	.LBB6_12
.LBB6_15:
	movl	%ecx, 12(%rsp)
	movl	%r8d, 16(%rsp)
	movq	128(%rsp), %rax
	movl	%eax, %ecx
	notl	%ecx
	subl	%eax, %ecx
	leal	63(%r9), %r11d
	movl	%r11d, %esi
	sarl	$6, %esi
	movl	60(%rsp), %eax
	imull	%esi, %eax
	xorl	%edi, %edi
	cmpl	$-63, %r9d
	setl	%dil
	xorl	%edx, %edx
	testl	%eax, %eax
	setg	%dl
	leal	-1(%rdi,%rdi), %edi
	movl	%edi, 64(%rsp)
	movl	$0, %r8d
	cmovgl	%r8d, %edi
	subl	%edx, %eax
	cmpl	$64, %r11d
	movl	%esi, %r10d
	adcl	$0, %r10d
	cltd
	movl	%r10d, 60(%rsp)
	idivl	%r10d
	movl	%eax, %r10d
	addl	%edi, %r10d
	movl	%r11d, 68(%rsp)
	cmpl	$64, %r11d
	cmovbl	%r8d, %r10d
	cmpl	$0, 8(%rsp)
	setns	6(%rsp)
	cmpl	%r12d, 104(%rsp)
	setle	96(%rsp)
	cmpl	$8, %r9d
	movl	$8, %eax
	cmovll	%r9d, %eax
	movl	%eax, 88(%rsp)
	subl	%r9d, %r13d
	sarl	$6, %r13d
	cmpl	$2, %esi
	movq	%r12, %rdi
	movl	$1, %r12d
	cmovgel	%esi, %r12d
	decl	%r12d
	cmpl	%r12d, %r13d
	cmovgl	%r13d, %r12d
	movl	%r12d, %edx
	shll	$6, %edx
	leal	64(%rdx), %eax
	cmpl	%r9d, %eax
	cmovgel	%r9d, %eax
	movl	56(%rsp), %r11d
	cmpl	%edx, %r11d
	movq	%rdx, 128(%rsp)
	cmovgel	%edx, %r11d
	cmpl	$9, %eax
	movl	$8, %r13d
	cmovgel	%eax, %r13d
	addl	$7, %r13d
	andl	$2147483640, %r13d
	addl	%r11d, %r13d
	cmpl	%r13d, %eax
	movl	%eax, 56(%rsp)
	cmovll	%eax, %r13d
	testl	%r9d, %r9d
	movl	$0, %eax
	cmovgl	%r10d, %eax
	cmovgl	%r8d, %r10d
	cmpl	$0, 136(%rsp)
	movl	%r10d, %edx
	cmovgl	%eax, %edx
	cmovlel	%eax, %r10d
	testl	%edi, %edi
	movl	%r10d, %eax
	cmovgl	%edx, %eax
	cmovlel	%edx, %r10d
	sete	7(%rsp)
	movl	%eax, %ebx
	sarl	$31, %ebx
	subl	%ebx, %eax
	cltd
	movl	176(%rsp), %r14d
	idivl	%r14d
	movl	%eax, %r11d
	movl	172(%rsp), %eax
	andl	%eax, %ebx
	addl	%ebx, %r11d
	movl	%r10d, %ebp
	sarl	$31, %ebp
	subl	%ebp, %r10d
	andl	%eax, %ebp
	movl	%r10d, %eax
	cltd
	idivl	%r14d
	movl	%eax, %ebx
	addl	%ebp, %ebx
	cmpl	$64, 180(%rsp)
	cmovbl	%r8d, %r11d
	cmovbl	%r8d, %ebx
	movl	%r11d, %r14d
	sarl	$31, %r14d
	subl	%r14d, %r11d
	movl	%r11d, %eax
	cltd
	movl	20(%rsp), %edi
	idivl	%edi
	movl	%eax, %r10d
	movl	%ebx, %r11d
	sarl	$31, %r11d
	subl	%r11d, %ebx
	movl	%ebx, %eax
	cltd
	idivl	%edi
	andl	%ecx, %r14d
	andl	%ecx, %r11d
	movq	224(%rsp), %r8
	cmpl	$8, %r8d
	movl	$8, %ebp
	cmovgel	%ebp, %r8d
	movq	40(%rsp), %rdx
	leal	-1(%rdx), %r9d
	sarl	$6, %r9d
	cmpl	%r12d, %r9d
	cmovgel	%r12d, %r9d
	shll	$6, %r9d
	leal	(%r9,%r8,8), %ebx
	cmpl	40(%rsp), %ebx
	cmovgel	40(%rsp), %ebx
	addl	%eax, %r11d
	setns	%al
	addl	%r10d, %r14d
	movq	40(%rsp), %r10
	setle	%r8b
	subl	88(%rsp), %ebx
	andb	%al, %r8b
	orb	7(%rsp), %r8b
	andb	96(%rsp), %r8b
	addl	$8, %ebx
	cmpl	%r10d, %ebx
	setle	%dil
	andb	%r8b, %dil
	cmpl	$9, %r13d
	cmovll	%ebp, %r13d
	cmpl	%r10d, %r13d
	setle	%al
	cmpl	$820, %r15d
	setl	%dl
	andb	6(%rsp), %dl
	andb	%al, %dl
	andb	%dil, %dl
	testb	%dl, 5(%rsp)
	je	.LBB6_16
	movq	24(%rsp), %rdi
	movq	48(%rsp), %rsi
	movq	32(%rsp), %rdx
	movl	12(%rsp), %ecx
	movl	16(%rsp), %r8d
	callq	sample_poolgen_code0_case1@PLT
	jmp	.LBB6_12
.LBB6_16:
	movb	%dil, 6(%rsp)
	movq	%r9, 96(%rsp)
	movb	%r8b, 88(%rsp)
	movq	136(%rsp), %r15
	leal	31(%r15), %ebp
	movl	%ebp, %edi
	sarl	$5, %edi
	movl	%edi, %eax
	movq	120(%rsp), %r12
	imull	%r12d, %eax
	imull	%esi, %eax
	xorl	%r9d, %r9d
	xorl	%edx, %edx
	testl	%eax, %eax
	setg	%dl
	movl	64(%rsp), %esi
	cmovgl	%r9d, %esi
	subl	%edx, %eax
	cltd
	idivl	60(%rsp)
	addl	%esi, %eax
	cmpl	$64, 68(%rsp)
	cmovbl	%r9d, %eax
	testl	%r10d, %r10d
	movl	$0, %edx
	cmovgl	%eax, %edx
	cmovgl	%r9d, %eax
	testl	%r15d, %r15d
	movl	%eax, %r10d
	cmovgl	%edx, %r10d
	cmovlel	%edx, %eax
	xorl	%r14d, %r14d
	cmpl	$-31, %r15d
	setl	%r14b
	cmpl	$32, %ebp
	movl	%edi, %r8d
	adcl	$0, %r8d
	testl	%r12d, %r12d
	movl	%eax, %r11d
	cmovgl	%r10d, %r11d
	sete	5(%rsp)
	cmovlel	%r10d, %eax
	movl	%eax, %esi
	sarl	$31, %esi
	subl	%esi, %eax
	cltd
	idivl	%r8d
	movl	%eax, %r10d
	leal	-1(,%r14,2), %r14d
	andl	%r14d, %esi
	addl	%esi, %r10d
	cmpl	$32, %ebp
	cmovbl	%r9d, %r10d
	movl	%r11d, %esi
	sarl	$31, %esi
	subl	%esi, %r11d
	movl	%r11d, %eax
	cltd
	idivl	%r8d
	andl	%r14d, %esi
	addl	%esi, %eax
	cmpl	$32, %ebp
	cmovbl	%r9d, %eax
	movl	$-32, %edx
	subl	%r15d, %edx
	sarl	$5, %edx
	cmpl	$2, %edi
	movl	$1, %r14d
	cmovgel	%edi, %r14d
	decl	%r14d
	cmpl	%r14d, %edx
	cmovgl	%edx, %r14d
	shll	$5, %r14d
	addl	$32, %r14d
	cmpl	%r15d, %r14d
	cmovgel	%r15d, %r14d
	movl	%eax, %esi
	sarl	$31, %esi
	subl	%esi, %eax
	cltd
	movl	20(%rsp), %r8d
	idivl	%r8d
	movl	%eax, %r11d
	movl	%r10d, %edi
	sarl	$31, %edi
	subl	%edi, %r10d
	movl	%r10d, %eax
	cltd
	idivl	%r8d
	andl	%ecx, %esi
	andl	%ecx, %edi
	addl	%eax, %edi
	setns	%al
	addl	%r11d, %esi
	setle	%dl
	movq	216(%rsp), %rcx
	leal	(%rcx,%r14,2), %esi
	movq	40(%rsp), %r8
	cmpl	$4, %esi
	movl	$3, %edi
	cmovgel	%esi, %edi
	movq	80(%rsp), %rsi
	addl	$2, %esi
	cmpl	%edi, %esi
	cmovll	%esi, %edi
	cmpl	%r8d, %r13d
	movq	%r15, %r10
	movq	%r12, %r15
	movq	192(%rsp), %r11
	movl	168(%rsp), %r12d
	jg	.LBB6_29
	cmpl	%r8d, %ebx
	jg	.LBB6_29
	cmpl	%r15d, 104(%rsp)
	jg	.LBB6_29
	cmpl	$0, 8(%rsp)
	js	.LBB6_29
	cmpl	$1, %r12d
	jne	.LBB6_29
	cmpl	$1, 208(%rsp)
	jne	.LBB6_29
	subl	164(%rsp), %edi
	cmpl	$821, %edi
	jg	.LBB6_29
	cmpl	$2, 76(%rsp)
	jne	.LBB6_29
	cmpl	$2, 72(%rsp)
	jne	.LBB6_29
	movq	184(%rsp), %rcx
	leal	2(%rcx), %esi
	leal	(%r10,%r10), %edi
	cmpl	%edi, %esi
	jle	.LBB6_29
	leal	2(%r11), %esi
	leal	(%r15,%r15), %edi
	cmpl	%edi, %esi
	jle	.LBB6_29
	andb	%dl, %al
	movzbl	5(%rsp), %ecx
	orb	%al, %cl
	testb	$1, %cl
	je	.LBB6_29
	movq	24(%rsp), %rdi
	movq	48(%rsp), %rsi
	movq	32(%rsp), %rdx
	movl	12(%rsp), %ecx
	movl	16(%rsp), %r8d
	callq	sample_poolgen_code0_case2@PLT
	jmp	.LBB6_12
.LBB6_29:
	movl	76(%rsp), %ebx
	testl	%ebx, %ebx
	movl	$64, %esi
	movl	160(%rsp), %eax
	movl	%eax, %edx
	cmovsl	%esi, %edx
	cmovsl	%eax, %esi
	cmpl	%r10d, %edx
	cmovgel	%r10d, %edx
	decl	%edx
	imull	%ebx, %edx
	testl	%ebx, %ebx
	cmovsl	%r9d, %edx
	movq	200(%rsp), %rcx
	decl	%ecx
	testl	%ebx, %ebx
	movl	%ecx, %ebp
	cmovsl	%r9d, %ebp
	movl	108(%rsp), %r8d
	decl	%r8d
	movl	%r8d, %r14d
	imull	%r12d, %r14d
	testl	%r12d, %r12d
	movl	%r8d, %r11d
	cmovsl	%r9d, %r11d
	cmovnsl	%r14d, %r9d
	imull	%r12d, %r11d
	movq	%r10, %rdi
	movl	%r12d, %r10d
	sarl	$31, %r10d
	andl	%r10d, %r8d
	imull	%r12d, %r8d
	imull	%ebx, %ebp
	movl	%ebx, %r12d
	sarl	$31, %r12d
	andl	%r12d, %ecx
	imull	%ebx, %ecx
	cmpl	$0, 112(%rsp)
	setg	8(%rsp)
	leal	-1(%rdi), %eax
	imull	%ebx, %eax
	cmpl	%eax, 184(%rsp)
	setg	20(%rsp)
	decl	%r15d
	imull	72(%rsp), %r15d
	cmpl	%r15d, 192(%rsp)
	setg	%al
	movq	144(%rsp), %r15
	subl	%r15d, %r11d
	addl	%ebp, %r11d
	subl	%r15d, %r9d
	addl	%edx, %r9d
	andb	20(%rsp), %al
	movq	40(%rsp), %rbp
	cmpl	%r9d, %r11d
	cmovgl	%r11d, %r9d
	movl	%r9d, %edx
	sarl	$31, %edx
	andnl	%r9d, %edx, %edx
	movl	156(%rsp), %r9d
	cmpl	%edx, %r9d
	cmovll	%r9d, %edx
	cmpl	%edi, %esi
	cmovgel	%edi, %esi
	decl	%esi
	imull	%ebx, %esi
	andl	%r12d, %esi
	andl	%r14d, %r10d
	subl	%r15d, %r10d
	addl	%esi, %r10d
	subl	%r15d, %r8d
	addl	%ecx, %r8d
	cmpl	%r10d, %r8d
	cmovgel	%r10d, %r8d
	movl	%r8d, %esi
	sarl	$31, %esi
	andnl	%r8d, %esi, %esi
	cmpl	%esi, %r9d
	cmovll	%r9d, %esi
	subl	%esi, %edx
	cmpl	$818, %edx
	movl	16(%rsp), %r8d
	movl	12(%rsp), %ecx
	jg	.LBB6_35
	testb	%al, %al
	je	.LBB6_35
	cmpl	%ebp, %r13d
	jg	.LBB6_35
	cmpl	$0, 80(%rsp)
	jle	.LBB6_35
	movzbl	8(%rsp), %esi
	andb	6(%rsp), %sil
	je	.LBB6_35
	movq	24(%rsp), %rdi
	movq	48(%rsp), %rsi
	movq	32(%rsp), %rdx
	callq	sample_poolgen_code0_case3@PLT
	jmp	.LBB6_12
.LBB6_35:
	movq	112(%rsp), %r15
	testl	%r15d, %r15d
	setg	%sil
	cmpl	$0, 80(%rsp)
	setg	%bl
	leal	-2(%rbp), %edi
	movq	128(%rsp), %r10
	cmpl	%r10d, %edi
	cmovll	%edi, %r10d
	movl	56(%rsp), %r9d
	cmpl	$3, %r9d
	movl	$2, %edi
	cmovgel	%r9d, %edi
	incl	%edi
	andl	$2147483646, %edi
	addl	%r10d, %edi
	cmpl	%edi, %r9d
	cmovll	%r9d, %edi
	cmpl	$2, %ebp
	movl	$2, %r11d
	cmovll	%ebp, %r11d
	leal	1(%rbp), %r9d
	sarl	%r9d
	cmpl	$32, %r9d
	movl	$32, %r10d
	cmovll	%r9d, %r10d
	movq	96(%rsp), %r9
	leal	(%r9,%r10,2), %r9d
	cmpl	%ebp, %r9d
	cmovgel	%ebp, %r9d
	movl	$2, %r10d
	subl	%r11d, %r9d
	addl	$2, %r9d
	cmpl	%ebp, %r9d
	setle	%r9b
	cmpl	$3, %edi
	cmovll	%r10d, %edi
	cmpl	%ebp, %edi
	setle	%dil
	cmpl	$818, %edx
	jg	.LBB6_38
	andb	%dil, %r9b
	andb	%r9b, %sil
	andb	%sil, %bl
	andb	88(%rsp), %bl
	andb	%bl, %al
	je	.LBB6_38
	movq	24(%rsp), %rdi
	movq	48(%rsp), %rsi
	movq	32(%rsp), %rdx
	callq	sample_poolgen_code0_case4@PLT
	jmp	.LBB6_12
.LBB6_38:
	testl	%r15d, %r15d
	setle	%sil
	cmpl	$0, 80(%rsp)
	setle	%dl
	movl	$1, %eax
	orb	%sil, %dl
	jne	.LBB6_13
	movq	24(%rsp), %rdi
	movq	32(%rsp), %rdx
	callq	sample_poolgen_code0_case5@PLT
.LBB6_12:
	xorl	%eax, %eax
.LBB6_13:
	addq	$232, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end6:
	.size	sample_poolgen_code0, .Lfunc_end6-sample_poolgen_code0
	.section	.text.sample_poolgen_code0_tasks,"ax",@progbits
	.globl	sample_poolgen_code0_tasks
	.p2align	4
	.type	sample_poolgen_code0_tasks,@function
sample_poolgen_code0_tasks:
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	subq	$96, %rsp
	movl	32(%rdi), %eax
	cmpl	$1, %eax
	movl	%eax, %ecx
	adcl	$0, %ecx
	movl	%ecx, -104(%rsp)
	cmpl	$1, %eax
	movq	%rax, %rdx
	movl	88(%rdi), %r15d
	movl	16(%rdi), %r14d
	sete	-121(%rsp)
	leal	7(%r14), %ecx
	movl	%ecx, %r10d
	sarl	$3, %r10d
	leal	63(%r15), %ebp
	movl	%ebp, %ebx
	sarl	$6, %ebx
	movl	%ebx, %eax
	imull	%edx, %eax
	movq	%rdx, %r11
	movq	%rdx, 8(%rsp)
	movl	%r10d, %r9d
	movl	%eax, -116(%rsp)
	imull	%eax, %r9d
	xorl	%eax, %eax
	cmpl	$-7, %r14d
	setl	%al
	xorl	%r13d, %r13d
	xorl	%edx, %edx
	testl	%r9d, %r9d
	setg	%dl
	leal	-1(%rax,%rax), %r8d
	cmovgl	%r13d, %r8d
	movl	%r9d, -96(%rsp)
	movl	%r9d, %eax
	subl	%edx, %eax
	cmpl	$8, %ecx
	movl	%r10d, %r9d
	adcl	$0, %r9d
	cltd
	idivl	%r9d
	addl	%r8d, %eax
	cmpl	$8, %ecx
	cmovbl	%r13d, %eax
	testl	%r14d, %r14d
	movl	$0, %ecx
	cmovgl	%eax, %ecx
	cmovgl	%r13d, %eax
	movq	%r15, -32(%rsp)
	testl	%r15d, %r15d
	movl	%eax, %edx
	cmovgl	%ecx, %edx
	cmovlel	%ecx, %eax
	xorl	%r9d, %r9d
	cmpl	$-63, %r15d
	setl	%r9b
	cmpl	$64, %ebp
	movl	%ebx, %r15d
	adcl	$0, %r15d
	testl	%r11d, %r11d
	movl	%eax, %r8d
	cmovgl	%edx, %r8d
	cmovlel	%edx, %eax
	sete	-84(%rsp)
	movl	%eax, %r11d
	sarl	$31, %r11d
	subl	%r11d, %eax
	cltd
	idivl	%r15d
	movl	%eax, %ecx
	leal	-1(,%r9,2), %r12d
	andl	%r12d, %r11d
	addl	%r11d, %ecx
	cmpl	$64, %ebp
	cmovbl	%r13d, %ecx
	movl	%r8d, %r9d
	sarl	$31, %r9d
	subl	%r9d, %r8d
	movl	%r8d, %eax
	cltd
	movl	%r15d, 32(%rsp)
	idivl	%r15d
	movl	%r12d, 28(%rsp)
	andl	%r12d, %r9d
	addl	%r9d, %eax
	movl	%ebp, 36(%rsp)
	cmpl	$64, %ebp
	cmovbl	%r13d, %eax
	movl	$-8, %edx
	subl	%r14d, %edx
	sarl	$3, %edx
	cmpl	$2, %r10d
	movl	$1, %r8d
	movq	%r10, 88(%rsp)
	cmovgel	%r10d, %r8d
	decl	%r8d
	cmpl	%r8d, %edx
	cmovgl	%edx, %r8d
	leal	(,%r8,8), %edx
	leal	-8(%r14), %r9d
	cmpl	%edx, %r9d
	movl	%r9d, -100(%rsp)
	cmovll	%r9d, %edx
	movl	%edx, %r9d
	sarl	$31, %r9d
	andnl	%edx, %r9d, %r9d
	movq	%r9, -16(%rsp)
	leal	15(%r9), %r13d
	andl	$2147483640, %r13d
	addl	%edx, %r13d
	movq	%r14, -40(%rsp)
	cmpl	%r14d, %r13d
	cmovgel	%r14d, %r13d
	leal	8(,%r8,8), %edx
	cmpl	%r13d, %edx
	cmovll	%edx, %r13d
	movl	$-64, %edx
	movq	-32(%rsp), %r14
	subl	%r14d, %edx
	sarl	$6, %edx
	cmpl	$2, %ebx
	movl	$1, %r8d
	cmovll	%r8d, %ebx
	decl	%ebx
	cmpl	%ebx, %edx
	cmovgl	%edx, %ebx
	shll	$6, %ebx
	addl	$64, %ebx
	movq	%r14, %rdx
	cmpl	%edx, %ebx
	movl	%ebx, 20(%rsp)
	cmovll	%ebx, %edx
	movq	%rdx, 64(%rsp)
	movl	120(%rdi), %edx
	movq	%rdx, 56(%rsp)
	movl	%edx, %r12d
	sarl	$31, %r12d
	andl	%edx, %r12d
	negl	%r12d
	movl	80(%rdi), %r15d
	leal	-1(%r15), %edx
	cmpl	%r12d, %edx
	movl	%edx, 16(%rsp)
	cmovll	%edx, %r12d
	movl	64(%rdi), %ebp
	movl	%ebp, %r9d
	sarl	$31, %r9d
	andl	%ebp, %r9d
	negl	%r9d
	movl	24(%rdi), %edx
	movq	%rdx, (%rsp)
	decl	%edx
	cmpl	%r9d, %edx
	cmovll	%edx, %r9d
	movl	%eax, %ebx
	sarl	$31, %ebx
	subl	%ebx, %eax
	cltd
	movl	352(%rdi), %r8d
	movl	%r8d, -108(%rsp)
	movl	320(%rdi), %r8d
	movl	%r8d, -8(%rsp)
	movl	112(%rdi), %r8d
	movl	%r8d, -76(%rsp)
	movl	104(%rdi), %r8d
	movl	%r8d, -80(%rsp)
	movl	96(%rdi), %r8d
	movl	%r8d, -52(%rsp)
	movl	56(%rdi), %r8d
	movq	%r8, 72(%rsp)
	movl	48(%rdi), %r10d
	movq	8(%rdi), %r8
	movq	%r8, -72(%rsp)
	movl	-104(%rsp), %r8d
	idivl	%r8d
	movl	%eax, -120(%rsp)
	movl	%ecx, %r14d
	sarl	$31, %r14d
	subl	%r14d, %ecx
	movl	%ecx, %eax
	cltd
	idivl	%r8d
	movq	8(%rsp), %r11
	movl	%r11d, %edx
	sarl	$31, %edx
	movq	%rdx, -24(%rsp)
	addl	%edx, %edx
	andnl	%ebx, %edx, %ebx
	andnl	%r14d, %edx, %edx
	movl	%r11d, %r14d
	negl	%r14d
	cmovsl	%r11d, %r14d
	addl	%eax, %edx
	setns	-88(%rsp)
	addl	-120(%rsp), %ebx
	setle	-92(%rsp)
	cmpl	$1, %r14d
	adcl	$0, %r14d
	orl	%r12d, %r9d
	movl	%r9d, -120(%rsp)
	cmpl	$9, %r13d
	movl	$8, %eax
	cmovll	%eax, %r13d
	movl	%r10d, -56(%rsp)
	xorl	$1, %r10d
	cmpq	$1, 72(%rsp)
	sete	-112(%rsp)
	movl	-80(%rsp), %r8d
	xorl	$1, %r8d
	orl	%r10d, %r8d
	sete	%r9b
	cmpl	$1, -76(%rsp)
	sete	%al
	movq	56(%rsp), %r10
	leal	(%r15,%r10), %r8d
	movq	-32(%rsp), %rdx
	movq	%r8, 48(%rsp)
	cmpl	%edx, %r8d
	setge	%r8b
	movq	(%rsp), %rcx
	addl	%ecx, %ebp
	movq	%rbp, 40(%rsp)
	cmpl	%r11d, %ebp
	setge	%bl
	andb	%r8b, %bl
	andb	-112(%rsp), %r9b
	andb	%bl, %r9b
	andb	%al, %r9b
	movb	%r9b, -112(%rsp)
	movq	-40(%rsp), %r11
	movl	%r11d, %eax
	imull	%edx, %eax
	cmpl	344(%rdi), %eax
	sete	%bl
	cmpl	$1, %edx
	sete	%dl
	cmpl	%r11d, -108(%rsp)
	sete	-64(%rsp)
	cmpl	$1, %r15d
	sete	%al
	cmpl	%r11d, -8(%rsp)
	sete	-122(%rsp)
	cmpl	$1, %ecx
	sete	%r8b
	movl	%r11d, %r9d
	imull	%r15d, %r9d
	cmpl	312(%rdi), %r9d
	movq	%rsi, -8(%rsp)
	sete	%dil
	movl	-52(%rsp), %ecx
	movl	%ecx, %ebp
	movq	%r10, %rsi
	subl	%esi, %ebp
	movq	64(%rsp), %rsi
	addl	%ebp, %esi
	cmpl	$3, %esi
	movl	$2, %r10d
	cmovgel	%esi, %r10d
	movq	%r15, -48(%rsp)
	leal	1(%r15), %esi
	cmpl	%r10d, %esi
	cmovll	%esi, %r10d
	movl	%r12d, 24(%rsp)
	movl	%r12d, %r9d
	notl	%r9d
	addl	%r10d, %r9d
	movq	%r11, %r15
	movl	$-64, %esi
	movq	8(%rsp), %rcx
	movq	%rcx, %r10
	movl	%r14d, -108(%rsp)
	cmpl	%ecx, %r14d
	jg	.LBB7_14
	cmpl	$0, -120(%rsp)
	js	.LBB7_14
	orb	%bl, -121(%rsp)
	je	.LBB7_14
	orb	-64(%rsp), %dl
	je	.LBB7_14
	orb	-122(%rsp), %al
	je	.LBB7_14
	orb	%dil, %r8b
	je	.LBB7_14
	cmpl	%r15d, %r13d
	jg	.LBB7_14
	movq	-16(%rsp), %rax
	addl	$8, %eax
	cmpl	%r15d, %eax
	jg	.LBB7_14
	movzbl	-88(%rsp), %ecx
	andb	-92(%rsp), %cl
	movzbl	-84(%rsp), %eax
	orb	%cl, %al
	testb	$1, %al
	je	.LBB7_14
	cmpl	$8192, %r9d
	jg	.LBB7_14
	cmpb	$0, -112(%rsp)
	je	.LBB7_14
	movl	-96(%rsp), %edx
.LBB7_12:
	testl	%edx, %edx
	movl	$1, %eax
	cmovlel	%eax, %edx
	movq	-72(%rsp), %rsi
	movslq	%esi, %rcx
	movslq	%edx, %rdx
	jmp	.LBB7_13
.LBB7_14:
	movq	%rbp, -16(%rsp)
	movq	-24(%rsp), %rax
	movl	%eax, %ebp
	notl	%ebp
	subl	%eax, %ebp
	leal	63(%r15), %r8d
	movl	%r8d, %r14d
	sarl	$6, %r14d
	movl	-116(%rsp), %ebx
	imull	%r14d, %ebx
	xorl	%eax, %eax
	cmpl	$-63, %r15d
	setl	%al
	xorl	%ecx, %ecx
	testl	%ebx, %ebx
	setg	%cl
	leal	-1(%rax,%rax), %edi
	movl	%edi, -92(%rsp)
	movl	$0, %r11d
	cmovgl	%r11d, %edi
	movl	%ebx, %eax
	subl	%ecx, %eax
	cmpl	$64, %r8d
	movl	%r14d, %ecx
	adcl	$0, %ecx
	cltd
	movl	%ecx, -24(%rsp)
	idivl	%ecx
	movl	%eax, %ecx
	addl	%edi, %ecx
	movl	%r8d, -88(%rsp)
	cmpl	$64, %r8d
	cmovbl	%r11d, %ecx
	cmpl	$0, -120(%rsp)
	setns	-116(%rsp)
	cmpl	%r10d, -108(%rsp)
	setle	-121(%rsp)
	cmpl	$8, %r15d
	movl	$8, %eax
	cmovll	%r15d, %eax
	movl	%eax, -64(%rsp)
	subl	%r15d, %esi
	sarl	$6, %esi
	cmpl	$2, %r14d
	movl	$1, %r13d
	movl	%r14d, -96(%rsp)
	cmovgel	%r14d, %r13d
	decl	%r13d
	cmpl	%r13d, %esi
	cmovgl	%esi, %r13d
	movl	%r13d, %edx
	shll	$6, %edx
	leal	64(%rdx), %eax
	cmpl	%r15d, %eax
	cmovgel	%r15d, %eax
	movl	-100(%rsp), %edi
	cmpl	%edx, %edi
	movq	%rdx, 80(%rsp)
	cmovgel	%edx, %edi
	cmpl	$9, %eax
	movl	$8, %esi
	cmovgel	%eax, %esi
	addl	$7, %esi
	andl	$2147483640, %esi
	addl	%edi, %esi
	cmpl	%esi, %eax
	movl	%eax, -100(%rsp)
	cmovll	%eax, %esi
	testl	%r15d, %r15d
	movl	$0, %eax
	cmovgl	%ecx, %eax
	cmovgl	%r11d, %ecx
	movq	-32(%rsp), %r15
	testl	%r15d, %r15d
	movl	%ecx, %edx
	cmovgl	%eax, %edx
	cmovlel	%eax, %ecx
	testl	%r10d, %r10d
	movl	%ecx, %eax
	cmovgl	%edx, %eax
	cmovlel	%edx, %ecx
	sete	-122(%rsp)
	movl	%eax, %r8d
	sarl	$31, %r8d
	subl	%r8d, %eax
	cltd
	movl	32(%rsp), %r14d
	idivl	%r14d
	movl	%eax, %edi
	movl	28(%rsp), %eax
	andl	%eax, %r8d
	addl	%r8d, %edi
	movl	%ecx, %r10d
	sarl	$31, %r10d
	subl	%r10d, %ecx
	andl	%eax, %r10d
	movl	%ecx, %eax
	cltd
	idivl	%r14d
	movl	%eax, %r8d
	addl	%r10d, %r8d
	movq	-40(%rsp), %r10
	cmpl	$64, 36(%rsp)
	cmovbl	%r11d, %edi
	cmovbl	%r11d, %r8d
	movl	%edi, %r11d
	sarl	$31, %r11d
	subl	%r11d, %edi
	movl	%edi, %eax
	cltd
	movl	-104(%rsp), %r12d
	idivl	%r12d
	movl	%eax, %ecx
	movl	%r8d, %edi
	sarl	$31, %edi
	subl	%edi, %r8d
	movl	%r8d, %eax
	cltd
	idivl	%r12d
	andl	%ebp, %r11d
	movl	%ebp, -84(%rsp)
	andl	%ebp, %edi
	movq	88(%rsp), %rdx
	cmpl	$8, %edx
	movl	$8, %ebp
	cmovgel	%ebp, %edx
	leal	-1(%r10), %r8d
	sarl	$6, %r8d
	cmpl	%r13d, %r8d
	cmovgel	%r13d, %r8d
	shll	$6, %r8d
	leal	(%r8,%rdx,8), %r13d
	cmpl	%r10d, %r13d
	cmovgel	%r10d, %r13d
	addl	%eax, %edi
	setns	%al
	addl	%ecx, %r11d
	setle	%dl
	subl	-64(%rsp), %r13d
	andb	%al, %dl
	orb	-122(%rsp), %dl
	andb	-121(%rsp), %dl
	addl	$8, %r13d
	cmpl	%r10d, %r13d
	setle	%dil
	andb	%dl, %dil
	cmpl	$9, %esi
	cmovll	%ebp, %esi
	cmpl	%r10d, %esi
	setle	%al
	cmpl	$820, %r9d
	setl	%cl
	andb	-116(%rsp), %cl
	andb	%al, %cl
	andb	%dil, %cl
	movzbl	-112(%rsp), %eax
	andb	%cl, %al
	cmpb	$1, %al
	jne	.LBB7_16
	testl	%ebx, %ebx
	movl	$1, %eax
	cmovlel	%eax, %ebx
	movq	-72(%rsp), %rsi
	movslq	%esi, %rcx
	movslq	%ebx, %rdx
.LBB7_13:
	imulq	%rdx, %rcx
	cmpq	$1073741825, %rcx
	cmovgel	%eax, %edx
	imull	%esi, %edx
.LBB7_39:
	movq	-8(%rsp), %rax
	movl	%edx, (%rax)
	xorl	%eax, %eax
.LBB7_40:
	addq	$96, %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.LBB7_16:
	movb	%dil, -121(%rsp)
	movq	%r8, -64(%rsp)
	movb	%dl, -122(%rsp)
	movl	%ebx, -116(%rsp)
	leal	31(%r15), %r8d
	movl	%r8d, %r9d
	sarl	$5, %r9d
	movl	%r9d, %eax
	movq	8(%rsp), %rbp
	imull	%ebp, %eax
	imull	-96(%rsp), %eax
	xorl	%r14d, %r14d
	xorl	%ecx, %ecx
	testl	%eax, %eax
	setg	%cl
	movl	-92(%rsp), %edi
	cmovgl	%r14d, %edi
	movl	%eax, -112(%rsp)
	subl	%ecx, %eax
	cltd
	idivl	-24(%rsp)
	addl	%edi, %eax
	cmpl	$64, -88(%rsp)
	cmovbl	%r14d, %eax
	testl	%r10d, %r10d
	movl	$0, %ecx
	cmovgl	%eax, %ecx
	cmovgl	%r14d, %eax
	testl	%r15d, %r15d
	movl	%eax, %edx
	cmovgl	%ecx, %edx
	cmovlel	%ecx, %eax
	xorl	%r10d, %r10d
	cmpl	$-31, %r15d
	setl	%r10b
	cmpl	$32, %r8d
	movl	%r9d, %ebx
	adcl	$0, %ebx
	testl	%ebp, %ebp
	movl	%eax, %edi
	cmovgl	%edx, %edi
	sete	%r11b
	cmovlel	%edx, %eax
	movl	%eax, %r15d
	sarl	$31, %r15d
	subl	%r15d, %eax
	cltd
	idivl	%ebx
	movl	%eax, %ecx
	leal	-1(,%r10,2), %r10d
	andl	%r10d, %r15d
	addl	%r15d, %ecx
	cmpl	$32, %r8d
	cmovbl	%r14d, %ecx
	movl	%edi, %r15d
	sarl	$31, %r15d
	subl	%r15d, %edi
	movl	%edi, %eax
	cltd
	idivl	%ebx
	andl	%r10d, %r15d
	addl	%r15d, %eax
	movq	-32(%rsp), %r15
	cmpl	$32, %r8d
	cmovbl	%r14d, %eax
	movl	$-32, %edx
	subl	%r15d, %edx
	sarl	$5, %edx
	cmpl	$2, %r9d
	movl	$1, %r8d
	cmovgel	%r9d, %r8d
	decl	%r8d
	cmpl	%r8d, %edx
	cmovgl	%edx, %r8d
	shll	$5, %r8d
	addl	$32, %r8d
	cmpl	%r15d, %r8d
	cmovgel	%r15d, %r8d
	movl	%eax, %r9d
	sarl	$31, %r9d
	subl	%r9d, %eax
	cltd
	idivl	%r12d
	movl	%eax, %edi
	movl	%ecx, %r10d
	sarl	$31, %r10d
	subl	%r10d, %ecx
	movl	%ecx, %eax
	cltd
	idivl	%r12d
	movl	-84(%rsp), %ecx
	andl	%ecx, %r9d
	andl	%ecx, %r10d
	addl	%eax, %r10d
	movq	-40(%rsp), %r10
	setns	%al
	addl	%edi, %r9d
	setle	%cl
	movq	-16(%rsp), %rdx
	leal	(%rdx,%r8,2), %edi
	cmpl	$4, %edi
	movl	$3, %edx
	cmovgel	%edi, %edx
	movq	-48(%rsp), %rdi
	addl	$2, %edi
	cmpl	%edx, %edi
	cmovll	%edi, %edx
	cmpl	%r10d, %esi
	movq	%rbp, %r12
	jg	.LBB7_29
	cmpl	%r10d, %r13d
	jg	.LBB7_29
	cmpl	%r12d, -108(%rsp)
	jg	.LBB7_29
	cmpl	$0, -120(%rsp)
	js	.LBB7_29
	cmpl	$1, -76(%rsp)
	jne	.LBB7_29
	cmpl	$1, 72(%rsp)
	jne	.LBB7_29
	subl	24(%rsp), %edx
	cmpl	$821, %edx
	jg	.LBB7_29
	cmpl	$2, -80(%rsp)
	jne	.LBB7_29
	cmpl	$2, -56(%rsp)
	jne	.LBB7_29
	movq	48(%rsp), %rdx
	addl	$2, %edx
	leal	(%r15,%r15), %edi
	cmpl	%edi, %edx
	jle	.LBB7_29
	movq	40(%rsp), %rdx
	addl	$2, %edx
	leal	(%r12,%r12), %edi
	cmpl	%edi, %edx
	jle	.LBB7_29
	andb	%cl, %al
	orb	%al, %r11b
	testb	$1, %r11b
	je	.LBB7_29
	movl	-112(%rsp), %edx
	jmp	.LBB7_12
.LBB7_29:
	movl	-80(%rsp), %ebx
	testl	%ebx, %ebx
	movl	$64, %edx
	movl	20(%rsp), %eax
	movl	%eax, %ecx
	cmovsl	%edx, %ecx
	cmovsl	%eax, %edx
	cmpl	%r15d, %ecx
	cmovgel	%r15d, %ecx
	decl	%ecx
	imull	%ebx, %ecx
	testl	%ebx, %ebx
	cmovsl	%r14d, %ecx
	movq	64(%rsp), %r13
	decl	%r13d
	testl	%ebx, %ebx
	movl	%r13d, %ebp
	cmovsl	%r14d, %ebp
	movl	-52(%rsp), %r8d
	decl	%r8d
	movl	%r8d, %r10d
	movl	-76(%rsp), %eax
	imull	%eax, %r10d
	testl	%eax, %eax
	movl	%r8d, %r11d
	cmovsl	%r14d, %r11d
	cmovnsl	%r10d, %r14d
	imull	%eax, %r11d
	movl	%eax, %r9d
	sarl	$31, %r9d
	andl	%r9d, %r8d
	imull	%eax, %r8d
	imull	%ebx, %ebp
	movl	%ebx, %edi
	sarl	$31, %edi
	andl	%edi, %r13d
	imull	%ebx, %r13d
	cmpl	$0, (%rsp)
	setg	-120(%rsp)
	leal	-1(%r15), %eax
	imull	%ebx, %eax
	cmpl	%eax, 48(%rsp)
	setg	-104(%rsp)
	decl	%r12d
	imull	-56(%rsp), %r12d
	cmpl	%r12d, 40(%rsp)
	setg	%al
	movq	56(%rsp), %r12
	subl	%r12d, %r11d
	addl	%ebp, %r11d
	subl	%r12d, %r14d
	addl	%ecx, %r14d
	andb	-104(%rsp), %al
	movq	-40(%rsp), %rbp
	cmpl	%r14d, %r11d
	cmovgl	%r11d, %r14d
	movl	%r14d, %ecx
	sarl	$31, %ecx
	andnl	%r14d, %ecx, %ecx
	movl	16(%rsp), %r11d
	cmpl	%ecx, %r11d
	cmovll	%r11d, %ecx
	cmpl	%r15d, %edx
	cmovgel	%r15d, %edx
	decl	%edx
	imull	%ebx, %edx
	andl	%edi, %edx
	andl	%r10d, %r9d
	subl	%r12d, %r9d
	addl	%edx, %r9d
	subl	%r12d, %r8d
	addl	%r13d, %r8d
	cmpl	%r9d, %r8d
	cmovgel	%r9d, %r8d
	movl	%r8d, %edx
	sarl	$31, %edx
	andnl	%r8d, %edx, %edx
	cmpl	%edx, %r11d
	cmovll	%r11d, %edx
	subl	%edx, %ecx
	cmpl	$818, %ecx
	jg	.LBB7_35
	testb	%al, %al
	je	.LBB7_35
	cmpl	%ebp, %esi
	jg	.LBB7_35
	cmpl	$0, -48(%rsp)
	jle	.LBB7_35
	movzbl	-120(%rsp), %edx
	andb	-121(%rsp), %dl
	je	.LBB7_35
	movl	-116(%rsp), %edx
	jmp	.LBB7_12
.LBB7_35:
	movl	%eax, %r14d
	movq	(%rsp), %rbx
	testl	%ebx, %ebx
	setg	%sil
	cmpl	$0, -48(%rsp)
	setg	%dl
	leal	-2(%rbp), %edi
	movq	80(%rsp), %r8
	cmpl	%r8d, %edi
	cmovll	%edi, %r8d
	movl	-100(%rsp), %eax
	cmpl	$3, %eax
	movl	$2, %edi
	cmovgel	%eax, %edi
	incl	%edi
	andl	$2147483646, %edi
	addl	%r8d, %edi
	cmpl	%edi, %eax
	cmovll	%eax, %edi
	cmpl	$2, %ebp
	movl	$2, %r8d
	cmovll	%ebp, %r8d
	leal	1(%rbp), %r9d
	sarl	%r9d
	cmpl	$32, %r9d
	movq	%rbp, %r11
	movl	$32, %r10d
	cmovll	%r9d, %r10d
	movq	-64(%rsp), %rax
	leal	(%rax,%r10,2), %r9d
	cmpl	%r11d, %r9d
	cmovgel	%r11d, %r9d
	movl	$2, %r10d
	subl	%r8d, %r9d
	addl	$2, %r9d
	cmpl	%r11d, %r9d
	setle	%r8b
	cmpl	$3, %edi
	cmovll	%r10d, %edi
	cmpl	%r11d, %edi
	setle	%dil
	cmpl	$818, %ecx
	movl	-116(%rsp), %r9d
	jg	.LBB7_38
	andb	%dil, %r8b
	andb	%r8b, %sil
	andb	%sil, %dl
	andb	-122(%rsp), %dl
	andb	%dl, %r14b
	je	.LBB7_38
	testl	%r9d, %r9d
	movl	$1, %eax
	cmovlel	%eax, %r9d
	movq	-72(%rsp), %rsi
	movslq	%esi, %rcx
	movslq	%r9d, %rdx
	jmp	.LBB7_13
.LBB7_38:
	testl	%ebx, %ebx
	setle	%cl
	cmpl	$0, -48(%rsp)
	setle	%dl
	movl	$1, %eax
	orb	%cl, %dl
	movq	-72(%rsp), %rdx
	je	.LBB7_39
	jmp	.LBB7_40
.Lfunc_end7:
	.size	sample_poolgen_code0_tasks, .Lfunc_end7-sample_poolgen_code0_tasks
	.section	".note.GNU-stack","",@progbits
