	.file	"program.c"
	.text
	.type	make_plan, @function
make_plan:
	pushq	%rbp
	movl	%esi, %ebp
	pushq	%rbx
	movq	%rdi, %rbx
	subq	$104, %rsp
	movq	%rdx, 8(%rsp)
	call	sample_library@PLT
	leaq	48(%rsp), %rdi
	movl	$10, %ecx
	leaq	message(%rip), %r9
	movq	%rax, 24(%rsp)
	xorl	%eax, %eax
	movq	%r9, %rdx
	leaq	32(%rsp), %rsi
	rep stosl
	movl	%ebp, %eax
	movq	%rbx, %rdi
	movq	$56, 40(%rsp)
	movq	%rax, 88(%rsp)
	xorl	%eax, %eax
	movq	%rax, 32(%rsp)
	call	poolgen_problem_create@PLT
	movq	8(%rsp), %r8
	testl	%eax, %eax
	jne	.L2
	movq	32(%rsp), %rdi
	leaq	40(%rsp), %rcx
	leaq	24(%rsp), %rsi
	movl	$1, %edx
	leaq	message(%rip), %r9
	call	poolgen_plan_create@PLT
.L2:
	movq	32(%rsp), %rdi
	movl	%eax, 8(%rsp)
	call	poolgen_problem_destroy@PLT
	movl	8(%rsp), %eax
	addq	$104, %rsp
	popq	%rbx
	popq	%rbp
	ret
	.size	make_plan, .-make_plan
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC1:
	.string	"line %d fails; the last message was: %s\n"
	.text
	.type	check, @function
check:
	testl	%edi, %edi
	jne	.L8
	pushq	%rax
	movq	stderr@GOTPCREL(%rip), %rax
	movl	%esi, %edx
	leaq	message(%rip), %rcx
	leaq	.LC1(%rip), %rsi
	movq	(%rax), %rdi
	xorl	%eax, %eax
	call	fprintf@PLT
	incl	failures(%rip)
	popq	%rdx
	ret
.L8:
	ret
	.size	check, .-check
	.type	check_y, @function
check_y:
	pushq	%r12
	pushq	%rbp
	leaq	x(%rip), %rbp
	pushq	%rbx
	xorl	%ebx, %ebx
.L13:
	movl	%ebx, %eax
	movl	$27, %esi
	movl	%ebx, %ecx
	movl	$500, %r8d
	cltd
	idivl	%esi
	movl	$7, %esi
	cltd
	idivl	%esi
	movl	%ebx, %eax
	movl	$189, %esi
	movl	%edx, %edi
	cltd
	idivl	%esi
	imull	$700, %eax, %esi
	cmpl	$6, %edi
	je	.L12
	incl	%edi
	imull	$100, %edi, %r8d
.L12:
	movl	%ecx, %eax
	movl	$9, %edi
	movl	$3, %ecx
	addl	%r8d, %esi
	cltd
	leaq	y(%rip), %r12
	idivl	%edi
	movl	%edx, %edi
	cltd
	idivl	%ecx
	movl	$0, %eax
	imull	$30, %edx, %edx
	leal	10(%rdx,%rsi), %edx
	movl	$35, %esi
	addl	%edi, %edx
	xorl	%edi, %edi
	movslq	%edx, %rdx
	movss	0(%rbp,%rdx,4), %xmm0
	ucomiss	(%r12,%rbx,4), %xmm0
	setnp	%dil
	cmovne	%eax, %edi
	incq	%rbx
	call	check
	cmpq	$378, %rbx
	jne	.L13
	movq	%r12, %rdi
	movl	$1512, %ecx
	movb	$1, %al
	rep stosb
	popq	%rbx
	popq	%rbp
	popq	%r12
	ret
	.size	check_y, .-check_y
	.section	.rodata.str1.1
.LC2:
	.string	"height"
.LC3:
	.string	"max shape=?x7x8x9 layout=nhwc kernel=2x3 stride=1x3 dilation=2x1 pad=1 pad_end=1x0 strided=true"
	.data
	.align 32
.LC4:
	.quad	x
	.long	0
	.long	4
	.quad	x_shape
	.quad	x_strides
	.quad	0
	.long	0
	.long	0
	.long	1
	.zero	4
	.quad	y
	.long	0
	.long	4
	.quad	y_shape
	.quad	0
	.quad	0
	.long	0
	.long	0
	.long	0
	.zero	4
	.section	.text.startup,"ax",@progbits
	.globl	main
	.type	main, @function
main:
	pushq	%r15
	xorl	%eax, %eax
	leaq	x(%rip), %r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	subq	$312, %rsp
.L18:
	cvtsi2ssl	%eax, %xmm0
	movss	%xmm0, (%r15,%rax,4)
	incq	%rax
	cmpq	$1400, %rax
	jne	.L18
	call	sample_library@PLT
	xorl	%edi, %edi
	movl	$114, %esi
	leaq	192(%rsp), %rbx
	cmpl	$1, 8(%rax)
	leaq	scratch(%rip), %r14
	leaq	y(%rip), %r13
	setg	%dil
	leaq	message(%rip), %r12
	leaq	extents(%rip), %rbp
	call	check
	leaq	192(%rsp), %rdi
	xorl	%eax, %eax
	movl	$8, %ecx
	rep stosl
	movq	%rbx, 8(%rsp)
	movl	$8, %ecx
	movl	$2, %r9d
	pushq	%rax
	movl	$9, %r8d
	movl	$7, %edx
	movl	$2, %esi
	pushq	$0
	leaq	x_strides(%rip), %rbx
	pushq	$1
	pushq	$1
	pushq	$1
	pushq	$1
	pushq	$2
	pushq	$3
	pushq	$1
	pushq	$3
	movq	88(%rsp), %rdi
	call	sample_pool_shapes@PLT
	addq	$80, %rsp
	xorl	%edi, %edi
	movl	$52, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	8(%rsp), %rdi
	movl	$32, %edx
	leaq	y_shape(%rip), %rsi
	call	memcmp@PLT
	xorl	%edi, %edi
	movl	$53, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movl	$2, %ecx
	movq	%r13, %rsi
	movq	%r15, %rdi
	pushq	%rdx
	movl	$8, %r9d
	movl	$7, %r8d
	movq	%r14, %rdx
	pushq	$0
	pushq	%rbx
	pushq	$0
	pushq	$1
	pushq	$1
	pushq	$1
	pushq	$1
	pushq	$2
	pushq	$3
	pushq	$1
	pushq	$3
	pushq	$2
	pushq	$9
	call	sample_pool@PLT
	addq	$112, %rsp
	xorl	%edi, %edi
	movl	$55, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	call	check_y
	xorl	%ecx, %ecx
	movq	%rcx, 40(%rsp)
	call	sample_library@PLT
	leaq	40(%rsp), %rdx
	movl	$30, %esi
	movq	32(%rax), %rax
	movq	(%rax), %rax
	movq	16(%rax), %rdi
	call	make_plan
	xorl	%edi, %edi
	movl	$62, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	40(%rsp), %rdi
	call	poolgen_plan_problem@PLT
	movq	%rax, %rdi
	movq	%rax, 24(%rsp)
	call	poolgen_problem_extent_count@PLT
	xorl	%edi, %edi
	movl	$64, %esi
	cmpq	$14, %rax
	sete	%dil
	call	check
	movq	24(%rsp), %rdi
	movl	$1, %esi
	call	poolgen_problem_extent_name@PLT
	leaq	.LC2(%rip), %rsi
	movq	%rax, %rdi
	call	strcmp@PLT
	xorl	%edi, %edi
	movl	$65, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	leaq	88(%rsp), %rdi
	xorl	%eax, %eax
	movl	$24, %ecx
	rep stosl
	leaq	80(%rsp), %rdx
	movq	24(%rsp), %rdi
	leaq	message(%rip), %r8
	movq	%rdx, 16(%rsp)
	movq	%rdx, %rcx
	xorl	%edx, %edx
	movl	$1, %esi
	movq	$104, 80(%rsp)
	call	poolgen_problem_operand@PLT
	xorl	%edi, %edi
	movl	$68, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	xorl	%edi, %edi
	cmpq	$-1, 120(%rsp)
	movl	$69, %esi
	sete	%dil
	call	check
	xorl	%r8d, %r8d
	movq	%rbp, %rdx
	movl	$14, %ecx
	pushq	%rsi
	movl	$1, %esi
	pushq	%r12
	movq	32(%rsp), %r9
	movq	40(%rsp), %rdi
	call	poolgen_problem_operand_for@PLT
	xorl	%edi, %edi
	movl	$70, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	xorl	%edi, %edi
	movl	$72, %esi
	cmpq	$1512, 192(%rsp)
	sete	%dil
	call	check
	xorl	%edi, %edi
	xorl	%eax, %eax
	movl	$14, %ecx
	movq	%rdi, 88(%rsp)
	leaq	240(%rsp), %rdi
	movq	24(%rsp), %rsi
	leaq	240(%rsp), %rdx
	rep stosl
	movq	56(%rsp), %rdi
	movq	%r12, %rcx
	movq	%rbx, 80(%rsp)
	movq	%rbp, 296(%rsp)
	leaq	64(%rsp), %rbx
	leaq	80(%rsp), %rbp
	movq	%r15, 64(%rsp)
	leaq	.LC3(%rip), %r15
	movq	%r13, 72(%rsp)
	movq	%rbx, 216(%rsp)
	movq	%r14, 232(%rsp)
	movq	%rbp, 312(%rsp)
	movq	$112, 208(%rsp)
	movq	$2, 224(%rsp)
	movq	$14, 304(%rsp)
	call	poolgen_plan_scratch_for@PLT
	xorl	%edi, %edi
	movl	$83, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	24(%rsp), %rsi
	movq	56(%rsp), %rdi
	movq	%r12, %rdx
	call	poolgen_plan_run@PLT
	xorl	%edi, %edi
	movl	$84, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	call	check_y
	movq	56(%rsp), %rdi
	call	poolgen_plan_destroy@PLT
	xorl	%r8d, %r8d
	movq	%rbx, %rdx
	movq	%r15, %rdi
	movl	$10, %esi
	movq	%r8, 64(%rsp)
	call	make_plan
	xorl	%edi, %edi
	movl	$94, %esi
	cmpl	$3, %eax
	sete	%dil
	call	check
	movq	%rbx, %rdx
	xorl	%esi, %esi
	movq	%r15, %rdi
	call	make_plan
	xorl	%edi, %edi
	movl	$95, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	64(%rsp), %rdi
	call	poolgen_plan_match@PLT
	xorl	%edi, %edi
	movl	$96, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	32(%rsp), %rdi
	movl	$28, %ecx
	leaq	.LC4(%rip), %rsi
	rep movsl
	movq	64(%rsp), %rdi
	movq	$-1, 80(%rsp)
	call	poolgen_plan_problem@PLT
	movq	32(%rsp), %rsi
	xorl	%r9d, %r9d
	movq	%rbp, %rcx
	movl	$1, %r8d
	movl	$1, %edx
	movq	%rax, %rdi
	movq	%r12, (%rsp)
	call	poolgen_problem_read_extents@PLT
	xorl	%edi, %edi
	movl	$102, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	xorl	%edi, %edi
	cmpq	$2, 80(%rsp)
	movl	$104, %esi
	sete	%dil
	call	check
	xorl	%eax, %eax
	movl	$26, %ecx
	movq	%r12, %r8
	leaq	216(%rsp), %rdi
	movq	32(%rsp), %rsi
	movl	$2, %edx
	rep stosl
	movq	24(%rsp), %rcx
	movq	64(%rsp), %rdi
	movq	%r14, 232(%rsp)
	movq	$112, 208(%rsp)
	movq	$4194304, 240(%rsp)
	call	poolgen_plan_run_tensors@PLT
	xorl	%edi, %edi
	movl	$107, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	call	check_y
	movq	64(%rsp), %rdi
	call	poolgen_plan_destroy@PLT
	xorl	%eax, %eax
	cmpl	$0, failures(%rip)
	setne	%al
	addq	$328, %rsp
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	ret
	.size	main, .-main
	.section	.rodata
	.align 32
	.type	extents, @object
	.size	extents, 112
extents:
	.quad	2
	.quad	7
	.quad	8
	.quad	9
	.quad	2
	.quad	3
	.quad	1
	.quad	3
	.quad	2
	.quad	1
	.quad	1
	.quad	1
	.quad	1
	.quad	0
	.align 32
	.type	y_shape, @object
	.size	y_shape, 32
y_shape:
	.quad	2
	.quad	7
	.quad	3
	.quad	9
	.align 32
	.type	x_strides, @object
	.size	x_strides, 32
x_strides:
	.quad	700
	.quad	100
	.quad	10
	.quad	1
	.align 32
	.type	x_shape, @object
	.size	x_shape, 32
x_shape:
	.quad	2
	.quad	7
	.quad	8
	.quad	9
	.local	scratch
	.comm	scratch,4194304,32
	.local	y
	.comm	y,1512,32
	.local	x
	.comm	x,5600,32
	.local	failures
	.comm	failures,4,4
	.local	message
	.comm	message,2048,32
	.section	.note.GNU-stack,"",@progbits
