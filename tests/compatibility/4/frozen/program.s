	.file	"program.c"
	.text
	.type	has_pooled, @function
has_pooled:
	xorl	%eax, %eax
	movss	.LC1(%rip), %xmm1
	leaq	y(%rip), %rcx
	leaq	expected.0(%rip), %rsi
.L5:
	movl	%eax, %edx
	movl	%eax, %edi
	sarl	$2, %edx
	andl	$3, %edi
	movslq	%edx, %rdx
	leaq	(%rdi,%rdx,4), %rdx
	movss	(%rcx,%rdx,4), %xmm0
	subss	(%rsi,%rdx,4), %xmm0
	comiss	.LC0(%rip), %xmm0
	jbe	.L12
	comiss	%xmm0, %xmm1
	jbe	.L12
	incl	%eax
	cmpl	$8, %eax
	jne	.L5
	movl	$1, %eax
	ret
.L12:
	xorl	%eax, %eax
	ret
	.size	has_pooled, .-has_pooled
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC2:
	.string	"avg shape=1x2x4 dtype=u16 kernel=3 stride=1 pad=1 pad_mode=reflect out_dtype=f32 post={ (y - x) + int[ ] } pre={x*gain[c]}"
.LC3:
	.string	"int"
	.text
	.type	runs_by_plan, @function
runs_by_plan:
	pushq	%rbx
	leaq	x(%rip), %rbx
	subq	$384, %rsp
	call	sample_library@PLT
	leaq	72(%rsp), %rdi
	movl	$24, %ecx
	leaq	gain(%rip), %rdx
	movq	%rax, 8(%rsp)
	xorl	%eax, %eax
	leaq	16(%rsp), %rsi
	movq	%rax, 16(%rsp)
	movq	%rax, 24(%rsp)
	xorl	%eax, %eax
	rep stosl
	movl	$24, %ecx
	leaq	176(%rsp), %rdi
	movq	%rdx, 40(%rsp)
	rep stosl
	movl	$18, %ecx
	leaq	312(%rsp), %rdi
	leaq	y(%rip), %rdx
	rep stosl
	leaq	32(%rsp), %rax
	movq	%rbx, 32(%rsp)
	leaq	.LC2(%rip), %rdi
	movq	%rdx, 56(%rsp)
	leaq	bias(%rip), %rbx
	xorl	%edx, %edx
	movq	%rax, 280(%rsp)
	leaq	scratch(%rip), %rax
	movq	$104, 64(%rsp)
	movq	$104, 168(%rsp)
	movq	%rbx, 48(%rsp)
	movq	$112, 272(%rsp)
	movq	$4, 288(%rsp)
	movq	%rax, 296(%rsp)
	movq	$1, 304(%rsp)
	call	poolgen_problem_create@PLT
	testl	%eax, %eax
	je	.L15
.L17:
	xorl	%ebx, %ebx
	jmp	.L16
.L15:
	movq	16(%rsp), %rdi
	xorl	%r8d, %r8d
	xorl	%edx, %edx
	xorl	%esi, %esi
	leaq	64(%rsp), %rcx
	call	poolgen_problem_operand@PLT
	testl	%eax, %eax
	jne	.L17
	cmpl	$9, 80(%rsp)
	jne	.L17
	movq	16(%rsp), %rdi
	xorl	%r8d, %r8d
	xorl	%edx, %edx
	movl	$2, %esi
	leaq	168(%rsp), %rcx
	call	poolgen_problem_operand@PLT
	orl	192(%rsp), %eax
	jne	.L17
	movq	176(%rsp), %rdi
	leaq	.LC3(%rip), %rsi
	call	strcmp@PLT
	testl	%eax, %eax
	jne	.L17
	movq	16(%rsp), %rdi
	xorl	%r9d, %r9d
	xorl	%ecx, %ecx
	leaq	8(%rsp), %rsi
	leaq	24(%rsp), %r8
	movl	$1, %edx
	call	poolgen_plan_create@PLT
	testl	%eax, %eax
	jne	.L17
	movq	24(%rsp), %rdi
	xorl	%edx, %edx
	leaq	272(%rsp), %rsi
	xorl	%ebx, %ebx
	call	poolgen_plan_run@PLT
	testl	%eax, %eax
	sete	%bl
.L16:
	movq	24(%rsp), %rdi
	call	poolgen_plan_destroy@PLT
	movq	16(%rsp), %rdi
	call	poolgen_problem_destroy@PLT
	addq	$384, %rsp
	movl	%ebx, %eax
	popq	%rbx
	ret
	.size	runs_by_plan, .-runs_by_plan
	.section	.text.startup,"ax",@progbits
	.globl	main
	.type	main, @function
main:
	pushq	%rbp
	pushq	%rbx
	subq	$40, %rsp
	call	sample_library@PLT
	movl	8(%rax), %ebx
	cmpl	$3, %ebx
	jne	.L21
	leaq	scratch(%rip), %r8
	leaq	y(%rip), %rcx
	leaq	bias(%rip), %rdx
	leaq	gain(%rip), %rsi
	leaq	x(%rip), %rdi
	call	sample_pool@PLT
	testl	%eax, %eax
	jne	.L23
	call	has_pooled
	testl	%eax, %eax
	je	.L23
	movl	$0x00000000, y(%rip)
	call	runs_by_plan
	testl	%eax, %eax
	je	.L19
	call	has_pooled
	testl	%eax, %eax
	je	.L19
	leaq	24(%rsp), %rbp
	leaq	8(%rsp), %rdi
	movabsq	$2533309150003205, %rax
	movl	$4, %ebx
	movq	%rax, 8(%rsp)
	leaq	scratch(%rip), %rdx
	movq	%rbp, %rsi
	movabsq	$-84442458653523970, %rax
	movq	%rax, 16(%rsp)
	call	sample_erode@PLT
	testl	%eax, %eax
	jne	.L19
	leaq	16(%rsp), %rsi
	movl	$8, %edx
	movq	%rbp, %rdi
	call	memcmp@PLT
	movl	%eax, %ebx
	testl	%eax, %eax
	je	.L19
	movl	$5, %ebx
	jmp	.L19
.L21:
	movl	$1, %ebx
	jmp	.L19
.L23:
	movl	$2, %ebx
.L19:
	addq	$40, %rsp
	movl	%ebx, %eax
	popq	%rbx
	popq	%rbp
	ret
	.size	main, .-main
	.section	.rodata
	.align 32
	.type	expected.0, @object
	.size	expected.0, 32
expected.0:
	.long	1083179008
	.long	1056964608
	.long	1142169600
	.long	-996904960
	.long	1056964608
	.long	1056964608
	.long	1056964608
	.long	1056964608
	.local	scratch
	.comm	scratch,1,1
	.local	y
	.comm	y,32,32
	.align 4
	.type	bias, @object
	.size	bias, 4
bias:
	.long	1056964608
	.align 8
	.type	gain, @object
	.size	gain, 8
gain:
	.long	1073741824
	.long	1084227584
	.align 16
	.type	x, @object
	.size	x, 16
x:
	.value	3
	.value	6
	.value	9
	.value	900
	.value	3
	.value	3
	.value	3
	.value	3
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC0:
	.long	-1165815185
	.align 4
.LC1:
	.long	981668463
	.section	.note.GNU-stack,"",@progbits
