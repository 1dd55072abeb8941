	.section	.text.python_poolgen_code0,"ax",@progbits
	.globl	python_poolgen_code0
	.p2align	4
	.type	python_poolgen_code0,@function
python_poolgen_code0:
	testl	%ecx, %ecx
	setne	%al
	testl	%r8d, %r8d
	setle	%cl
	orb	%al, %cl
	jne	.LBB0_2
	movq	(%rdi), %rax
	movq	8(%rdi), %rcx
	vmovups	16(%rax), %xmm0
	vmaxps	(%rax), %xmm0, %xmm1
	vxorps	%xmm2, %xmm2, %xmm2
	vcmpunordps	%xmm2, %xmm0, %xmm0
	vorps	%xmm1, %xmm0, %xmm0
	vshufps	$237, %xmm0, %xmm0, %xmm1
	vshufps	$232, %xmm0, %xmm0, %xmm0
	vmaxps	%xmm0, %xmm1, %xmm0
	vcmpunordps	%xmm2, %xmm1, %xmm1
	vorps	%xmm0, %xmm1, %xmm0
	vmovlps	%xmm0, (%rcx)
.LBB0_2:
	xorl	%eax, %eax
	retq
.Lfunc_end0:
	.size	python_poolgen_code0, .Lfunc_end0-python_poolgen_code0
	.section	.text.python_poolgen_code0_tasks,"ax",@progbits
	.globl	python_poolgen_code0_tasks
	.p2align	4
	.type	python_poolgen_code0_tasks,@function
python_poolgen_code0_tasks:
	movl	$1, (%rsi)
	xorl	%eax, %eax
	retq
.Lfunc_end1:
	.size	python_poolgen_code0_tasks, .Lfunc_end1-python_poolgen_code0_tasks
	.section	".note.GNU-stack","",@progbits
	.hidden	python_poolgen_code0
	.hidden	python_poolgen_code0_tasks
