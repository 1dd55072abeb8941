	.file	"<stdin>"
	.text
	.type	poolgen_isa_is_named, @function
poolgen_isa_is_named:
	movabsq	$-9223372036854767615, %rcx
.L2:
	movsbl	(%rdi), %eax
	testb	%al, %al
	je	.L13
	leal	-32(%rax), %edx
	cmpb	$63, %dl
	ja	.L5
	btq	%rdx, %rcx
	jc	.L4
	leal	-65(%rax), %edx
	cmpb	$25, %dl
	ja	.L5
	addl	$32, %eax
	movsbl	%al, %eax
.L5:
	movsbl	(%rsi), %edx
	cmpl	%eax, %edx
	jne	.L8
	incq	%rsi
.L4:
	incq	%rdi
	jmp	.L2
.L13:
	xorl	%eax, %eax
	cmpb	$0, (%rsi)
	sete	%al
	ret
.L8:
	xorl	%eax, %eax
	ret
	.size	poolgen_isa_is_named, .-poolgen_isa_is_named
	.type	poolgen_bytes_in_period.constprop.0, @function
poolgen_bytes_in_period.constprop.0:
	movslq	%esi, %rax
	movq	%rdx, %r9
	leaq	poolgen_rules_of_pool(%rip), %rdx
	pushq	%r12
	movq	%rax, %rcx
	imulq	$56, %rax, %rax
	pushq	%rbp
	movq	%rdi, %r8
	salq	$5, %rcx
	pushq	%rbx
	leal	38(,%rsi,4), %ebp
	addq	%rcx, %rdx
	xorl	%ecx, %ecx
	movsbq	57(%rdx), %r11
	movsbl	56(%rdx), %r10d
	addq	%rax, %rdi
	leal	-1(%r10), %ebx
	movq	%r11, %r12
.L15:
	cmpl	%ecx, %r10d
	jle	.L24
	movl	$1, %esi
	cmpl	%ecx, %ebx
	je	.L16
	leal	0(%rbp,%rcx), %eax
	cltq
	movq	(%r8,%rax,8), %rsi
.L16:
	imulq	%r11, %rsi
	movq	%rsi, %rax
	cqto
	idivq	%r9
	testq	%rdx, %rdx
	je	.L17
	movq	656(%rdi,%rcx,8), %rax
	decq	%rax
	imulq	%rsi, %rax
	addq	%rax, %r12
.L17:
	incq	%rcx
	jmp	.L15
.L24:
	movq	%r12, %rax
	popq	%rbx
	popq	%rbp
	popq	%r12
	ret
	.size	poolgen_bytes_in_period.constprop.0, .-poolgen_bytes_in_period.constprop.0
	.type	poolgen_interleave.constprop.0, @function
poolgen_interleave.constprop.0:
	pushq	%r15
	movslq	%edx, %rdx
	pushq	%r14
	leal	38(,%rdx,4), %eax
	leaq	(%rsi,%rdx,8), %r14
	pushq	%r13
	cltq
	pushq	%r12
	leaq	poolgen_rules_of_pool(%rip), %r12
	leaq	(%rdi,%rax,8), %r15
	pushq	%rbp
	movq	%rdx, %rbp
	pushq	%rbx
	subq	$32, %rsp
	movl	%ecx, 16(%rsp)
	movq	%rdx, %rcx
	salq	$5, %rcx
	movq	%rdi, (%rsp)
	addq	%rcx, %r12
	movsbl	56(%r12), %ecx
	leal	-1(%rcx), %ebx
	movslq	16(%rsp), %rcx
	movl	%ebx, 20(%rsp)
	xorl	%ebx, %ebx
	leaq	(%rsi,%rcx,8), %r13
.L26:
	cmpl	%ebx, 20(%rsp)
	jle	.L35
	movsbq	57(%r12), %rcx
	imulq	(%r15,%rbx,8), %rcx
	testq	%rcx, %rcx
	je	.L27
	movq	0(%r13), %rax
	xorl	%edx, %edx
	movq	(%rsp), %rdi
	movq	%rcx, 24(%rsp)
	divq	%rcx
	movq	(%r14), %rax
	leaq	(%rdx,%rcx), %rsi
	xorl	%edx, %edx
	divq	%rcx
	movq	%rsi, %rax
	movl	%ebp, %esi
	subq	%rdx, %rax
	xorl	%edx, %edx
	divq	%rcx
	movq	%rdx, 8(%rsp)
	movq	%rcx, %rdx
	call	poolgen_bytes_in_period.constprop.0
	cmpq	%rax, 8(%rsp)
	jb	.L27
	movq	(%rsp), %rdi
	movq	24(%rsp), %rdx
	movl	16(%rsp), %esi
	call	poolgen_bytes_in_period.constprop.0
	movq	8(%rsp), %rdi
	movq	24(%rsp), %rcx
	subq	%rdi, %rcx
	cmpq	%rax, %rcx
	jnb	.L30
.L27:
	incq	%rbx
	jmp	.L26
.L35:
	xorl	%eax, %eax
	jmp	.L25
.L30:
	movl	$1, %eax
.L25:
	addq	$32, %rsp
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	ret
	.size	poolgen_interleave.constprop.0, .-poolgen_interleave.constprop.0
	.type	poolgen_prepare_call.constprop.0, @function
poolgen_prepare_call.constprop.0:
	pushq	%r15
	movq	%rdi, %r15
	pushq	%r14
	pushq	%r13
	movq	%rdi, %r13
	pushq	%r12
	xorl	%r12d, %r12d
	pushq	%rbp
	leaq	poolgen_rules_of_pool(%rip), %rbp
	pushq	%rbx
	movq	%rbp, %r14
	movq	%rdi, %rbx
	subq	$40, %rsp
	movq	%rsi, (%rsp)
	movq	%rdx, 32(%rsp)
.L38:
	cmpq	$0, 696(%r13)
	jne	.L37
.L46:
	addq	$56, %r13
	addq	$32, %r14
	testq	%r12, %r12
	jne	.L100
	movl	$1, %r12d
	jmp	.L38
.L37:
	movb	57(%r14), %al
	movb	%al, 22(%rsp)
	movq	(%rsp), %rax
	movq	(%rax,%r12,8), %rax
	movq	%rax, 8(%rsp)
	testq	%rax, %rax
	jne	.L40
.L42:
	movl	$1, %eax
	jmp	.L36
.L40:
	movsbq	22(%rsp), %rax
	decq	%rax
	testq	%rax, 8(%rsp)
	jne	.L42
	movq	32(%rsp), %rax
	movq	(%rax,%r12,8), %rsi
	testq	%rsi, %rsi
	jne	.L43
.L55:
	cmpb	$0, 58(%r14)
	je	.L46
	testq	%r12, %r12
	jne	.L44
	jmp	.L46
.L43:
	movsbl	56(%r14), %edi
	movl	$1, %ecx
	leal	-1(%rdi), %eax
	movb	%dil, 23(%rsp)
	movl	%eax, 16(%rsp)
	movslq	%eax, %r8
	leal	37(%rdi,%r12,4), %eax
	cltq
	leaq	(%rbx,%rax,8), %r9
.L47:
	movl	%r8d, %r10d
	testl	%r8d, %r8d
	js	.L101
	movq	656(%r13,%r8,8), %rax
	movq	%rax, 24(%rsp)
	decq	%rax
	je	.L48
	movq	(%rsi,%r8,8), %rdx
	testq	%rdx, %rdx
	js	.L42
	cmpq	%rcx, %rdx
	je	.L49
	cmpl	%r10d, 16(%rsp)
	je	.L42
	cmpb	$2, 23(%rsp)
	jle	.L42
.L49:
	testl	%r10d, %r10d
	movl	$2147483647, %r11d
	movabsq	$576460752303423487, %rax
	cmove	%rax, %r11
	movq	24(%rsp), %rax
	decq	%rax
	subq	%rcx, %r11
	imulq	%rdx, %rax
	jo	.L42
	cmpq	%rax, %r11
	jl	.L42
	addq	%rax, %rcx
	cmpl	%r10d, 16(%rsp)
	jle	.L53
	movq	%rdx, (%r9)
.L53:
	decq	%r8
	subq	$8, %r9
	jmp	.L47
.L101:
	movsbq	22(%rsp), %rax
	imulq	%rcx, %rax
	cmpb	$0, 58(%r14)
	movq	%rax, 704(%r13)
	je	.L55
	leaq	656(%r13), %r9
	xorl	%eax, %eax
.L56:
	movl	%eax, 16(%rsp)
	cmpl	%edi, %eax
	jge	.L55
	cmpq	$1, (%r9,%rax,8)
	je	.L57
	movq	(%rsi,%rax,8), %r10
	xorl	%edx, %edx
	xorl	%r8d, %r8d
.L59:
	cmpl	%edx, 16(%rsp)
	je	.L58
	movq	(%r9,%rdx,8), %rcx
	cmpq	$1, %rcx
	jle	.L58
	movq	(%rsi,%rdx,8), %r11
	cmpq	%r10, %r11
	jg	.L58
	decq	%rcx
	imulq	%r11, %rcx
	addq	%rcx, %r8
.L58:
	incq	%rdx
	cmpl	%edx, %edi
	jg	.L59
	cmpq	%r10, %r8
	jge	.L42
.L57:
	incq	%rax
	jmp	.L56
.L44:
	movq	(%rsp), %rax
	movq	704(%rbx), %rcx
	movq	760(%rbx), %rdx
	movq	(%rax), %rax
	testq	%rcx, %rcx
	je	.L46
	testq	%rdx, %rdx
	je	.L46
	movq	8(%rsp), %rsi
	subq	%rax, %rsi
	cmpq	%rcx, %rsi
	jb	.L61
	movq	8(%rsp), %rdi
	subq	%rdi, %rax
	cmpq	%rdx, %rax
	jnb	.L46
.L61:
	movq	(%rsp), %rsi
	xorl	%edx, %edx
	movl	$1, %ecx
	movq	%rbx, %rdi
	call	poolgen_interleave.constprop.0
	testl	%eax, %eax
	jne	.L46
	movq	(%rsp), %rsi
	xorl	%ecx, %ecx
	movl	$1, %edx
	movq	%rbx, %rdi
	call	poolgen_interleave.constprop.0
	testl	%eax, %eax
	je	.L42
	jmp	.L46
.L100:
	orl	$-1, %eax
	xorl	%r9d, %r9d
	cmpq	$0, 8(%rbx)
	jg	.L36
.L63:
	cmpb	$0, 58(%rbp)
	jne	.L62
.L65:
	addq	$32, %rbp
	addq	$56, %r15
	testq	%r9, %r9
	jne	.L102
	movq	%r12, %r9
	jmp	.L63
.L62:
	cmpq	$0, 696(%r15)
	je	.L65
	movsbq	56(%rbp), %rcx
	leal	0(,%r9,4), %r11d
	movl	$1, %r8d
	leal	37(%r11), %edi
	movq	%rcx, %rax
.L66:
	testl	%eax, %eax
	jg	.L67
.L71:
	imulq	$7, %r9, %rdx
	movslq	%eax, %rsi
	decl	%eax
	xorl	%r10d, %r10d
	movl	%eax, 8(%rsp)
	leal	-1(%rcx), %eax
	addl	$38, %r11d
	movl	%eax, 16(%rsp)
	addq	%rsi, %rdx
	leaq	(%rbx,%rdx,8), %r13
	jmp	.L68
.L67:
	movl	$1, %edx
	cmpl	%ecx, %eax
	je	.L69
	leal	(%rdi,%rax), %edx
	movslq	%edx, %rdx
	movq	(%rbx,%rdx,8), %rdx
.L69:
	leaq	-1(%rax), %rsi
	cmpq	%rdx, %r8
	jne	.L71
	imulq	656(%r15,%rsi,8), %r8
	movq	%rsi, %rax
	jmp	.L66
.L74:
	cqto
	movl	$1, %r14d
	idivq	648(%rdi)
	cmpl	%ecx, 16(%rsp)
	je	.L73
	leal	(%r11,%rcx), %r14d
	movslq	%r14d, %r14
	movq	(%rbx,%r14,8), %r14
.L73:
	imulq	%r14, %rdx
	decq	%rcx
	subq	$8, %rdi
	addq	%rdx, %rsi
.L72:
	testq	%rcx, %rcx
	jns	.L74
	movsbq	57(%rbp), %rax
	movq	%r8, %rcx
	incq	%r10
	imulq	%rax, %rcx
	imulq	%rax, %rsi
	movq	(%rsp), %rax
	addq	(%rax,%r9,8), %rsi
	movb	59(%rbp), %al
	movq	%rsi, %rdi
	rep stosb
.L68:
	movq	696(%r15), %rax
	cqto
	idivq	%r8
	cmpq	%rax, %r10
	jge	.L65
	movslq	8(%rsp), %rcx
	movq	%r13, %rdi
	movq	%r10, %rax
	xorl	%esi, %esi
	jmp	.L72
.L102:
	xorl	%eax, %eax
	cmpq	$0, (%rbx)
	setg	%al
	leal	(%rax,%rax,4), %eax
	jmp	.L36
.L48:
	testq	%rcx, %rcx
	js	.L42
	movq	%rcx, %rdx
	jmp	.L49
.L36:
	addq	$40, %rsp
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	ret
	.size	poolgen_prepare_call.constprop.0, .-poolgen_prepare_call.constprop.0
	.type	poolgen_size_call.constprop.0, @function
poolgen_size_call.constprop.0:
	movq	%rdi, %rax
	movq	%rsi, %r8
	movq	%rsi, %rdi
	movl	$76, %ecx
	movq	%rax, %rsi
	rep movsl
	cmpq	$16777216, (%r8)
	movq	8(%r8), %rdx
	movq	16(%r8), %rax
	ja	.L147
	cmpq	$1073741824, %rdx
	ja	.L147
	decq	%rax
	cmpq	$1073741823, %rax
	ja	.L147
	pushq	%r13
	leaq	24(%r8), %rcx
	movl	$1, %edi
	leaq	136(%r8), %r11
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	movl	$2147483648, %ebx
.L111:
	movq	(%rcx), %r12
	leaq	-1(%r12), %rax
	cmpq	$1073741823, %rax
	jbe	.L150
.L106:
	xorl	%eax, %eax
	jmp	.L103
.L150:
	movq	16(%rcx), %rsi
	leaq	-1(%rsi), %rax
	cmpq	$1073741823, %rax
	ja	.L106
	movq	24(%rcx), %r9
	leaq	-1(%r9), %rdx
	cmpq	$1073741823, %rdx
	ja	.L106
	movq	32(%rcx), %rdx
	leaq	-1(%rdx), %r10
	cmpq	$1073741823, %r10
	ja	.L106
	imulq	%rdx, %rax
	leaq	1(%rax), %rbp
	cmpq	$1073741824, %rbp
	jg	.L106
	movq	40(%rcx), %r10
	movq	48(%rcx), %rdx
	cmpq	%r10, %rax
	jl	.L106
	movq	%r10, %r13
	orq	%rdx, %r13
	js	.L106
	cmpq	%rdx, %rax
	jl	.L106
	leaq	(%r12,%r10), %rax
	addq	%rdx, %rax
	subq	%rbp, %rax
	cqto
	idivq	%r9
	shrq	$63, %rdx
	subq	%rdx, %rax
	leaq	1(%rax), %rdx
	movq	%rdx, 8(%rcx)
	testq	%rdx, %rdx
	jle	.L106
	movl	$1073741824, %edx
	subq	%r10, %rdx
	cmpq	%rdx, %r12
	jg	.L106
	imulq	%r9, %rax
	addq	%rbp, %rax
	cmpq	$1073741824, %rax
	jg	.L106
	xorl	%eax, %eax
	imulq	%rdi, %rsi
	seto	%al
	movq	%rsi, %rdi
	cmpq	%rbx, %rsi
	jge	.L106
	testq	%rax, %rax
	jne	.L106
	addq	$56, %rcx
	cmpq	%rcx, %r11
	jne	.L111
	leaq	poolgen_rules_of_pool(%rip), %rdi
	movq	%r8, %r9
	movl	$38, %r10d
	movl	$2147483648, %r11d
.L122:
	movsbl	56(%rdi), %eax
	movl	$1, %ecx
	decl	%eax
	movslq	%eax, %rbx
	addl	%r10d, %eax
	cltq
	leaq	(%r8,%rax,8), %rbp
.L112:
	testl	%ebx, %ebx
	jle	.L151
	movsbq	60(%rdi,%rbx), %rax
	movsbq	65(%rdi,%rbx), %rsi
	testb	%al, %al
	js	.L113
	cmpq	$1, %rsi
	jne	.L114
	movq	(%r8,%rax,8), %rsi
	jmp	.L113
.L114:
	movq	(%r8,%rax,8), %rax
	cqto
	idivq	%rsi
	movq	%rax, %rsi
.L113:
	xorl	%eax, %eax
	movq	%rsi, 656(%r9,%rbx,8)
	imulq	%rcx, %rsi
	seto	%al
	movq	%rsi, %rcx
	cmpq	%r11, %rsi
	jge	.L106
	testq	%rax, %rax
	jne	.L106
	subq	$8, %rbp
	decq	%rbx
	movq	%rsi, 0(%rbp)
	jmp	.L112
.L151:
	movq	80(%rdi), %rax
	imulq	16(%r8), %rax
	cmpq	%rax, %rcx
	jg	.L106
	movsbq	60(%rdi), %rax
	movsbq	65(%rdi), %rsi
	testb	%al, %al
	js	.L118
	cmpq	$1, %rsi
	jne	.L119
	movq	(%r8,%rax,8), %rsi
	jmp	.L118
.L119:
	movq	(%r8,%rax,8), %rax
	cqto
	idivq	%rsi
	movq	%rax, %rsi
.L118:
	xorl	%eax, %eax
	imulq	%rsi, %rcx
	movq	%rsi, 656(%r9)
	seto	%al
	cmpq	%rcx, 72(%rdi)
	jl	.L106
	testq	%rax, %rax
	jne	.L106
	movsbq	57(%rdi), %rax
	movq	%rcx, 696(%r9)
	addq	$32, %rdi
	addq	$56, %r9
	imulq	%rcx, %rax
	movq	%rax, 648(%r9)
	cmpl	$42, %r10d
	je	.L152
	movl	$42, %r10d
	jmp	.L122
.L152:
	movl	$1, %eax
.L103:
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	ret
.L147:
	xorl	%eax, %eax
	ret
	.size	poolgen_size_call.constprop.0, .-poolgen_size_call.constprop.0
	.globl	sample_pool_shapes
	.type	sample_pool_shapes, @function
sample_pool_shapes:
	pushq	%rbp
	xorl	%eax, %eax
	pushq	%rbx
	movq	%rdi, %rbx
	subq	$1584, %rsp
	movq	%rax, 8(%rsp)
	movq	1616(%rsp), %rax
	leaq	8(%rsp), %rdi
	leaq	312(%rsp), %rbp
	movq	%rsi, 16(%rsp)
	movq	%rbp, %rsi
	movq	%rax, 56(%rsp)
	movq	1632(%rsp), %rax
	movq	%rdx, 32(%rsp)
	xorl	%edx, %edx
	movq	%rax, 64(%rsp)
	movq	1648(%rsp), %rax
	movq	%rdx, 144(%rsp)
	movq	%rax, 72(%rsp)
	movq	1664(%rsp), %rax
	movq	%rdx, 152(%rsp)
	movq	%rax, 80(%rsp)
	movq	1608(%rsp), %rax
	movq	%rdx, 160(%rsp)
	movq	%rax, 104(%rsp)
	movq	1624(%rsp), %rax
	movq	%r8, 24(%rsp)
	movq	%rax, 112(%rsp)
	movq	1640(%rsp), %rax
	movq	%r9, 48(%rsp)
	movq	%rax, 120(%rsp)
	movq	1656(%rsp), %rax
	movq	%rcx, 88(%rsp)
	movq	%rax, 128(%rsp)
	movq	1672(%rsp), %rax
	movq	$1, 40(%rsp)
	movq	%rax, 136(%rsp)
	movq	$1, 96(%rsp)
	movq	%rdx, 168(%rsp)
	movq	%rdx, 176(%rsp)
	movq	%rdx, 184(%rsp)
	movq	%rdx, 192(%rsp)
	movq	%rdx, 200(%rsp)
	movq	%rdx, 208(%rsp)
	movq	%rdx, 216(%rsp)
	movq	%rdx, 224(%rsp)
	movq	%rdx, 232(%rsp)
	movq	%rdx, 240(%rsp)
	movq	%rdx, 248(%rsp)
	movq	%rdx, 256(%rsp)
	movq	%rdx, 264(%rsp)
	movq	%rdx, 272(%rsp)
	movq	%rdx, 280(%rsp)
	movq	%rdx, 288(%rsp)
	movq	%rdx, 296(%rsp)
	movq	%rdx, 304(%rsp)
	call	poolgen_size_call.constprop.0
	movl	%eax, %edx
	xorl	%eax, %eax
	testl	%edx, %edx
	je	.L166
.L155:
	testq	%rbx, %rbx
	je	.L159
	cmpl	$3, %eax
	jg	.L159
	movq	712(%rbp,%rax,8), %rdx
	movq	%rdx, (%rbx,%rax,8)
	incq	%rax
	jmp	.L155
.L159:
	xorl	%eax, %eax
	jmp	.L153
.L166:
	movl	$1, %eax
.L153:
	addq	$1584, %rsp
	popq	%rbx
	popq	%rbp
	ret
	.size	sample_pool_shapes, .-sample_pool_shapes
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"POOLGEN_MAX_ISA"
.LC1:
	.string	"avx2"
.LC2:
	.string	"x86avx2"
.LC3:
	.string	"avx512"
.LC4:
	.string	"x86avx512"
.LC5:
	.string	"neon"
.LC6:
	.string	"armneon"
	.text
	.globl	sample_pool
	.type	sample_pool, @function
sample_pool:
	testq	%rdx, %rdx
	je	.L201
	pushq	%r15
	pushq	%r14
	pushq	%r13
	movq	%rdx, %r13
	xorl	%edx, %edx
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	subq	$1624, %rsp
	movq	1768(%rsp), %rax
	movq	%rdi, 8(%rsp)
	leaq	40(%rsp), %rdi
	leaq	344(%rsp), %r14
	movq	%rsi, 16(%rsp)
	movq	%r14, %rsi
	movq	%rax, 24(%rsp)
	movq	1776(%rsp), %rax
	movq	%rcx, 48(%rsp)
	movq	%rax, 32(%rsp)
	xorl	%eax, %eax
	movq	%rax, 40(%rsp)
	movq	1680(%rsp), %rax
	movq	%r8, 64(%rsp)
	movq	%rax, 56(%rsp)
	movq	1688(%rsp), %rax
	movq	$1, 72(%rsp)
	movq	%rax, 80(%rsp)
	movq	1704(%rsp), %rax
	movq	%r9, 120(%rsp)
	movq	%rax, 88(%rsp)
	movq	1720(%rsp), %rax
	movq	$1, 128(%rsp)
	movq	%rax, 96(%rsp)
	movq	1736(%rsp), %rax
	movq	%rax, 104(%rsp)
	movq	1752(%rsp), %rax
	movq	%rax, 112(%rsp)
	movq	1696(%rsp), %rax
	movq	%rax, 136(%rsp)
	movq	1712(%rsp), %rax
	movq	%rdx, 176(%rsp)
	movq	%rax, 144(%rsp)
	movq	1728(%rsp), %rax
	movq	%rdx, 184(%rsp)
	movq	%rax, 152(%rsp)
	movq	1744(%rsp), %rax
	movq	%rdx, 192(%rsp)
	movq	%rax, 160(%rsp)
	movq	1760(%rsp), %rax
	movq	%rdx, 200(%rsp)
	movq	%rax, 168(%rsp)
	movq	%rdx, 208(%rsp)
	movq	%rdx, 216(%rsp)
	movq	%rdx, 224(%rsp)
	movq	%rdx, 232(%rsp)
	movq	%rdx, 240(%rsp)
	movq	%rdx, 248(%rsp)
	movq	%rdx, 256(%rsp)
	movq	%rdx, 264(%rsp)
	movq	%rdx, 272(%rsp)
	movq	%rdx, 280(%rsp)
	movq	%rdx, 288(%rsp)
	movq	%rdx, 296(%rsp)
	movq	%rdx, 304(%rsp)
	movq	%rdx, 312(%rsp)
	movq	%rdx, 320(%rsp)
	movq	%rdx, 328(%rsp)
	movq	%rdx, 336(%rsp)
	call	poolgen_size_call.constprop.0
	testl	%eax, %eax
	jne	.L202
	movl	$1, %eax
	jmp	.L167
.L202:
	leaq	8(%rsp), %r15
	leaq	24(%rsp), %rdx
	movq	%r14, %rdi
	movq	%r15, %rsi
	call	poolgen_prepare_call.constprop.0
	cmpl	$-1, %eax
	jne	.L167
	movl	known.1(%rip), %r12d
	testl	%r12d, %r12d
	jne	.L171
	movl	%r12d, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, %ebp
	testl	%eax, %eax
	je	.L172
	movl	$1, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	andl	$939528192, %ecx
	xorl	%ebp, %ebp
	cmpl	$939528192, %ecx
	jne	.L172
	movl	%r12d, %ecx
#APP
# 162 "<stdin>" 1
	xgetbv
# 0 "" 2
#NO_APP
	movl	%eax, %ebp
	movl	%eax, %esi
	andl	$6, %ebp
	cmpl	$6, %ebp
	jne	.L177
	movl	%r12d, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	cmpl	$6, %eax
	jbe	.L177
	movl	$7, %eax
	movl	%r12d, %ecx
#APP
# 325 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	testb	$32, %bl
	je	.L177
	andl	$-805109760, %ebx
	cmpl	$-805109760, %ebx
	jne	.L178
	andl	$230, %esi
	movl	$2, %eax
	cmpl	$230, %esi
	cmovne	%eax, %ebp
	jmp	.L172
.L177:
	xorl	%ebp, %ebp
	jmp	.L172
.L178:
	movl	$2, %ebp
.L172:
	leaq	.LC0(%rip), %rdi
	call	getenv@PLT
	movq	%rax, %r8
	testq	%rax, %rax
	je	.L185
	cmpb	$0, (%rax)
	je	.L185
	leaq	.LC1(%rip), %rsi
	movq	%rax, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L182
	leaq	.LC2(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L182
	leaq	.LC3(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L185
	leaq	.LC4(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L185
	leaq	.LC5(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L185
	leaq	.LC6(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	movl	$14, %eax
	cmovne	%eax, %r12d
	jmp	.L173
.L182:
	movl	$10, %r12d
	jmp	.L173
.L185:
	movl	$14, %r12d
.L173:
	andl	%r12d, %ebp
	orl	$1, %ebp
	movl	%ebp, known.1(%rip)
	movl	%ebp, %r12d
.L171:
	andb	$2, %r12b
	movl	$4, %eax
	je	.L167
	movl	$2147483647, %r8d
	xorl	%ecx, %ecx
	movq	%r14, %rdx
	movq	%r13, %rsi
	movq	%r15, %rdi
	call	sample_poolgen_code0
.L167:
	addq	$1624, %rsp
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	ret
.L201:
	movl	$1, %eax
	ret
	.size	sample_pool, .-sample_pool
	.globl	sample_library
	.type	sample_library, @function
sample_library:
	leaq	library.0(%rip), %rax
	ret
	.size	sample_library, .-sample_library
	.section	.rodata.str1.1
.LC7:
	.string	"sample"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	library.0, @object
	.size	library.0, 40
library.0:
	.quad	40
	.long	2
	.zero	4
	.quad	.LC7
	.quad	1
	.quad	poolgen_row_pointers
	.local	known.1
	.comm	known.1,4,4
	.align 8
	.type	poolgen_row_pointers, @object
	.size	poolgen_row_pointers, 8
poolgen_row_pointers:
	.quad	poolgen_rows
	.section	.rodata.str1.1
.LC8:
	.string	"pool"
.LC9:
	.string	"max shape=?x?x?x? layout=nhwc kernel=?x? stride=?x? dilation=?x? pad=?x? pad_end=?x? strided=true"
.LC10:
	.string	"separable blocks_h=1 blocks_w=64 keys=0 lanes=8 share_h=1 share_w=1 vectors=1"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_rows, @object
	.size	poolgen_rows, 104
poolgen_rows:
	.quad	104
	.quad	.LC8
	.quad	.LC9
	.quad	.LC10
	.long	1
	.zero	4
	.quad	262207
	.quad	sample_poolgen_code0
	.quad	sample_poolgen_code0_tasks
	.zero	40
	.section	.rodata
	.align 32
	.type	poolgen_rules_of_pool, @object
	.size	poolgen_rules_of_pool, 408
poolgen_rules_of_pool:
	.long	2
	.long	1
	.long	1
	.long	1
	.long	1
	.long	0
	.long	0
	.long	1
	.quad	2147483647
	.quad	2147483647
	.long	2
	.zero	4
	.byte	4
	.byte	4
	.byte	0
	.byte	0
	.string	"\001\003\n\002"
	.string	"\001\001\001\001"
	.zero	2
	.quad	281474976710656
	.quad	2147483647
	.byte	4
	.byte	4
	.byte	1
	.byte	0
	.string	"\001\004\013\002"
	.string	"\001\001\001\001"
	.zero	2
	.quad	281474976710656
	.quad	2147483647
	.zero	288
	.hidden	sample_poolgen_code0_tasks
	.hidden	sample_poolgen_code0
	.section	.note.GNU-stack,"",@progbits
