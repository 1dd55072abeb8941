	.file	"program.c"
	.text
	.type	make_plan, @function
make_plan:
	pushq	%rbx
	leaq	message(%rip), %r9
	xorl	%eax, %eax
	movq	%rdx, %rbx
	movq	%r9, %rdx
	subq	$32, %rsp
	movq	%rsi, 8(%rsp)
	leaq	24(%rsp), %rsi
	movq	%rcx, (%rsp)
	movq	%rax, 24(%rsp)
	call	poolgen_problem_create@PLT
	movq	(%rsp), %r8
	testl	%eax, %eax
	jne	.L2
	movq	24(%rsp), %rdi
	leaq	8(%rsp), %rsi
	movq	%rbx, %rcx
	movl	$1, %edx
	leaq	message(%rip), %r9
	call	poolgen_plan_create@PLT
.L2:
	movq	24(%rsp), %rdi
	movl	%eax, (%rsp)
	call	poolgen_problem_destroy@PLT
	movl	(%rsp), %eax
	addq	$32, %rsp
	popq	%rbx
	ret
	.size	make_plan, .-make_plan
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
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
	leaq	.LC0(%rip), %rsi
	movq	(%rax), %rdi
	xorl	%eax, %eax
	call	fprintf@PLT
	incl	failures(%rip)
	popq	%rdx
	ret
.L8:
	ret
	.size	check, .-check
	.type	check_pool, @function
check_pool:
	pushq	%r12
	leaq	x(%rip), %r12
	pushq	%rbp
	pushq	%rbx
	xorl	%ebx, %ebx
.L12:
	movl	%ebx, %edx
	leal	(%rbx,%rbx), %eax
	leaq	y(%rip), %rbp
	xorl	%edi, %edi
	sarl	$4, %edx
	andl	$16, %eax
	movl	$27, %esi
	sall	$6, %edx
	leal	40(%rdx,%rax), %eax
	movl	%ebx, %edx
	andl	$7, %edx
	addl	%edx, %eax
	cltq
	movss	(%r12,%rax,4), %xmm0
	ucomiss	0(%rbp,%rbx,4), %xmm0
	movl	$0, %eax
	setnp	%dil
	cmovne	%eax, %edi
	incq	%rbx
	call	check
	cmpq	$32, %rbx
	jne	.L12
	movq	%rbp, %rdi
	movl	$128, %ecx
	movb	$1, %al
	rep stosb
	popq	%rbx
	popq	%rbp
	popq	%r12
	ret
	.size	check_pool, .-check_pool
	.type	check_crop, @function
check_crop:
	pushq	%r14
	pushq	%r13
	xorl	%r13d, %r13d
	pushq	%r12
	pushq	%rbp
	leaq	48+x(%rip), %rbp
	pushq	%rbx
	leaq	y(%rip), %rbx
	leaq	32(%rbx), %r14
	movq	%rbx, %r12
.L18:
	movss	(%rbx), %xmm0
	ucomiss	0(%rbp), %xmm0
	jp	.L19
	jne	.L19
	xorl	%edi, %edi
	xorps	%xmm0, %xmm0
	ucomiss	32(%rbx), %xmm0
	setnp	%dil
	cmovne	%r13d, %edi
	jmp	.L16
.L19:
	xorl	%edi, %edi
.L16:
	movl	$33, %esi
	addq	$4, %rbx
	addq	$4, %rbp
	call	check
	cmpq	%r14, %rbx
	jne	.L18
	movq	%r12, %rdi
	movl	$128, %ecx
	movb	$1, %al
	rep stosb
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	popq	%r14
	ret
	.size	check_crop, .-check_crop
	.section	.rodata.str1.1
.LC3:
	.string	"roi_align shape=1x2x2x8 layout=nhwc output=1 samples=1"
	.text
	.type	run_crop, @function
run_crop:
	pushq	%rbp
	xorl	%eax, %eax
	movq	%rdi, %rbp
	pushq	%rbx
	movq	%rsi, %rbx
	subq	$120, %rsp
	movq	%rax, 16(%rsp)
	call	sample_library@PLT
	leaq	16(%rsp), %rcx
	movq	%rbp, %rdx
	leaq	.LC3(%rip), %rdi
	movq	%rax, %rsi
	call	make_plan
	xorl	%edi, %edi
	movl	$81, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	leaq	72(%rsp), %rdi
	xorl	%eax, %eax
	movl	$10, %ecx
	rep stosl
	movq	16(%rsp), %rdi
	leaq	24(%rsp), %rsi
	leaq	scratch(%rip), %rax
	leaq	message(%rip), %rdx
	movq	%rbx, 32(%rsp)
	movq	$88, 24(%rsp)
	movq	$3, 40(%rsp)
	movq	%rax, 48(%rsp)
	movq	$1048576, 56(%rsp)
	movq	$2, 64(%rsp)
	call	poolgen_plan_run@PLT
	movq	16(%rsp), %rdi
	movl	%eax, 12(%rsp)
	call	poolgen_plan_destroy@PLT
	movl	12(%rsp), %eax
	addq	$120, %rsp
	popq	%rbx
	popq	%rbp
	ret
	.size	run_crop, .-run_crop
	.section	.rodata.str1.1
.LC4:
	.string	"pool"
.LC5:
	.string	"MAX shape=[2, 2, 4, 8] layout=NHWC kernel=2"
.LC6:
	.string	"sample.pool"
.LC7:
	.string	"max shape=2x2x4x8 layout=nhwc kernel=2x2"
.LC8:
	.string	"y"
.LC9:
	.string	"sample"
.LC10:
	.string	"1000000"
.LC11:
	.string	"max kernel=2"
.LC12:
	.string	"avg shape=1x1x4 kernel=2"
.LC13:
	.string	"success"
	.section	.text.startup,"ax",@progbits
	.globl	main
	.type	main, @function
main:
	cmpl	$2, %edi
	jne	.L39
	pushq	%r15
	xorl	%eax, %eax
	pushq	%r14
	pushq	%r13
	pushq	%r12
	movq	%rsi, %r12
	pushq	%rbp
	pushq	%rbx
	leaq	x(%rip), %rbx
	subq	$312, %rsp
.L27:
	cvtsi2ssl	%eax, %xmm0
	movss	%xmm0, (%rbx,%rax,4)
	incq	%rax
	cmpq	$128, %rax
	jne	.L27
	leaq	scratch(%rip), %r13
	leaq	y(%rip), %rbp
	movq	%rbx, %rdi
	movq	%r13, %rdx
	movq	%rbp, %rsi
	leaq	rois(%rip), %r14
	call	sample_pool@PLT
	xorl	%edi, %edi
	movl	$100, %esi
	leaq	.LC4(%rip), %r15
	testl	%eax, %eax
	sete	%dil
	call	check
	call	check_pool
	movq	%r13, %rcx
	movq	%rbp, %rdx
	movq	%r14, %rsi
	movl	$2, %r8d
	movq	%rbx, %rdi
	call	sample_crop@PLT
	xorl	%edi, %edi
	movl	$102, %esi
	cmpl	$5, %eax
	sete	%dil
	call	check
	call	check_crop
	xorl	%eax, %eax
	leaq	72(%rsp), %rdi
	xorl	%edx, %edx
	movl	$10, %ecx
	movq	%rdx, 24(%rsp)
	rep stosl
	movq	%rdx, 32(%rsp)
	movq	%r15, 80(%rsp)
	movq	$48, 64(%rsp)
	call	sample_library@PLT
	leaq	24(%rsp), %rcx
	leaq	64(%rsp), %rdx
	movq	%rax, %rsi
	leaq	.LC5(%rip), %rdi
	movq	%rdx, 8(%rsp)
	call	make_plan
	xorl	%edi, %edi
	movl	$50, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	leaq	32(%rsp), %rsi
	movl	$2, %edi
	leaq	message(%rip), %r8
	movq	%r8, %rdx
	call	poolgen_pool_create@PLT
	xorl	%edi, %edi
	movl	$51, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	24(%rsp), %rdi
	call	poolgen_plan_kernel@PLT
	movq	%r15, %rsi
	movq	8(%rax), %rdi
	call	strcmp@PLT
	xorl	%edi, %edi
	movl	$52, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	24(%rsp), %rdi
	call	poolgen_plan_kernel@PLT
	xorl	%edi, %edi
	movl	$53, %esi
	cmpl	$1, 32(%rax)
	sete	%dil
	call	check
	movq	24(%rsp), %rdi
	call	poolgen_plan_explain@PLT
	leaq	.LC6(%rip), %rsi
	movq	%rax, %rdi
	call	strstr@PLT
	xorl	%edi, %edi
	movl	$54, %esi
	testq	%rax, %rax
	setne	%dil
	call	check
	movq	24(%rsp), %rdi
	call	poolgen_plan_problem@PLT
	leaq	208(%rsp), %rdi
	movl	$24, %ecx
	movq	%rax, %r15
	xorl	%eax, %eax
	rep stosl
	movq	%r15, %rdi
	movq	$104, 200(%rsp)
	call	poolgen_problem_text@PLT
	leaq	.LC7(%rip), %rsi
	movq	%rax, %rdi
	call	strcmp@PLT
	xorl	%edi, %edi
	movl	$58, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	%r15, %rdi
	call	poolgen_problem_operand_count@PLT
	xorl	%edi, %edi
	movl	$59, %esi
	cmpq	$2, %rax
	sete	%dil
	call	check
	xorl	%edx, %edx
	movl	$1, %esi
	movq	%r15, %rdi
	leaq	200(%rsp), %rcx
	leaq	message(%rip), %r8
	call	poolgen_problem_operand@PLT
	xorl	%edi, %edi
	movl	$60, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	movq	208(%rsp), %rdi
	leaq	.LC8(%rip), %rsi
	call	strcmp@PLT
	movl	220(%rsp), %edi
	testl	%edi, %edi
	je	.L28
	xorl	%edi, %edi
	orl	216(%rsp), %eax
	sete	%dil
.L28:
	movl	$61, %esi
	call	check
	xorl	%edi, %edi
	cmpl	$4, 224(%rsp)
	jne	.L29
	cmpq	$2, 248(%rsp)
	jne	.L29
	xorl	%edi, %edi
	cmpq	$128, 296(%rsp)
	sete	%dil
.L29:
	movl	$62, %esi
	leaq	40(%rsp), %r15
	call	check
	xorl	%eax, %eax
	movl	$14, %ecx
	leaq	144(%rsp), %rdi
	rep stosl
	movq	24(%rsp), %rdi
	movl	$2, %esi
	movq	%rbx, 40(%rsp)
	movq	%r13, 136(%rsp)
	leaq	112(%rsp), %r13
	movq	%rbp, 48(%rsp)
	movq	$88, 112(%rsp)
	movq	%r15, 120(%rsp)
	movq	$2, 128(%rsp)
	call	poolgen_plan_scratch_bytes@PLT
	movq	32(%rsp), %rdi
	movq	%rax, 144(%rsp)
	call	poolgen_pool_threads@PLT
	movq	24(%rsp), %rdi
	leaq	message(%rip), %rdx
	movq	%r13, %rsi
	movl	%eax, 160(%rsp)
	movq	poolgen_pool_parallel_for@GOTPCREL(%rip), %rax
	movq	%rax, 168(%rsp)
	movq	32(%rsp), %rax
	movq	%rax, 176(%rsp)
	call	poolgen_plan_run@PLT
	xorl	%edi, %edi
	movl	$73, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	call	check_pool
	movq	32(%rsp), %rdi
	call	poolgen_pool_destroy@PLT
	movq	24(%rsp), %rdi
	call	poolgen_plan_destroy@PLT
	xorl	%edi, %edi
	movq	%r15, %rsi
	movq	%rbx, 40(%rsp)
	movq	%r14, 48(%rsp)
	leaq	32(%rsp), %rbx
	movq	%rbp, 56(%rsp)
	call	run_crop
	xorl	%edi, %edi
	movl	$107, %esi
	cmpl	$5, %eax
	sete	%dil
	call	check
	call	check_crop
	xorl	%eax, %eax
	movl	$7, %ecx
	leaq	212(%rsp), %rdi
	rep stosl
	movq	8(%r12), %rax
	movq	8(%rsp), %rsi
	leaq	200(%rsp), %rdi
	movq	$48, 200(%rsp)
	movq	%rax, 240(%rsp)
	leaq	256+scratch(%rip), %rax
	movq	%rax, 64(%rsp)
	addq	$256, %rax
	movq	%rax, 72(%rsp)
	addq	$256, %rax
	movl	$4, 208(%rsp)
	movq	%rax, 80(%rsp)
	call	run_crop
	xorl	%edi, %edi
	movl	$113, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	xorl	%eax, %eax
	movq	%rax, 32(%rsp)
	call	sample_library@PLT
	movl	$10, %ecx
	movq	%r13, %rdi
	xorl	%edx, %edx
	movq	%rax, %rsi
	rep movsl
	movq	%rbx, %rcx
	movq	%r13, %rsi
	leaq	.LC5(%rip), %rdi
	movl	$1000000, 120(%rsp)
	call	make_plan
	xorl	%edi, %edi
	movl	$118, %esi
	cmpl	$7, %eax
	sete	%dil
	call	check
	leaq	message(%rip), %rdi
	leaq	.LC9(%rip), %rsi
	call	strstr@PLT
	xorl	%edi, %edi
	testq	%rax, %rax
	je	.L30
	leaq	message(%rip), %rdi
	leaq	.LC10(%rip), %rsi
	call	strstr@PLT
	xorl	%edi, %edi
	testq	%rax, %rax
	setne	%dil
.L30:
	movl	$119, %esi
	call	check
	call	sample_library@PLT
	movq	%rbx, %rcx
	xorl	%edx, %edx
	leaq	.LC11(%rip), %rdi
	movq	%rax, %rsi
	call	make_plan
	xorl	%edi, %edi
	movl	$120, %esi
	cmpl	$2, %eax
	sete	%dil
	call	check
	call	sample_library@PLT
	movq	%rbx, %rcx
	xorl	%edx, %edx
	leaq	.LC12(%rip), %rdi
	movq	%rax, %rsi
	call	make_plan
	xorl	%edi, %edi
	movl	$121, %esi
	cmpl	$3, %eax
	sete	%dil
	call	check
	xorl	%edi, %edi
	call	poolgen_status_string@PLT
	leaq	.LC13(%rip), %rsi
	movq	%rax, %rdi
	call	strcmp@PLT
	xorl	%edi, %edi
	movl	$122, %esi
	testl	%eax, %eax
	sete	%dil
	call	check
	xorl	%eax, %eax
	cmpl	$0, failures(%rip)
	setne	%al
	addq	$312, %rsp
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	ret
.L39:
	movl	$2, %eax
	ret
	.size	main, .-main
	.section	.rodata
	.align 32
	.type	rois, @object
	.size	rois, 40
rois:
	.long	0
	.long	0
	.long	0
	.long	1065353216
	.long	1065353216
	.long	1088421888
	.long	0
	.long	0
	.long	1065353216
	.long	1065353216
	.local	scratch
	.comm	scratch,1048576,256
	.local	y
	.comm	y,128,32
	.local	x
	.comm	x,512,32
	.local	failures
	.comm	failures,4,4
	.local	message
	.comm	message,2048,32
	.section	.note.GNU-stack,"",@progbits
