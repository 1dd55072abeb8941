	.file	"<stdin>"
	.text
	.type	poolgen_is_named, @function
poolgen_is_named:
	movabsq	$-9223372036854767615, %rcx
.L2:
	movsbl	(%rdi), %eax
	testb	%al, %al
	je	.L15
	leal	-32(%rax), %edx
	cmpb	$63, %dl
	jbe	.L3
	cmpb	$45, (%rsi)
	jne	.L7
	incq	%rsi
	jmp	.L7
.L3:
	btq	%rdx, %rcx
	jc	.L5
	cmpb	$45, (%rsi)
	jne	.L6
	incq	%rsi
.L6:
	leal	-65(%rax), %edx
	cmpb	$25, %dl
	ja	.L7
	addl	$32, %eax
	movsbl	%al, %eax
.L7:
	movsbl	(%rsi), %edx
	cmpl	%eax, %edx
	jne	.L10
	incq	%rsi
.L5:
	incq	%rdi
	jmp	.L2
.L15:
	xorl	%eax, %eax
	cmpb	$0, (%rsi)
	sete	%al
	ret
.L10:
	xorl	%eax, %eax
	ret
	.size	poolgen_is_named, .-poolgen_is_named
	.section	.text.unlikely,"ax",@progbits
	.type	poolgen_run_in_kernel_mode, @function
poolgen_run_in_kernel_mode:
	pushq	%rbx
	subq	$16, %rsp
#APP
# 243 "<stdin>" 1
	stmxcsr 12(%rsp)
# 0 "" 2
#NO_APP
	movl	12(%rsp), %ebx
	movl	%ebx, %eax
	andl	$-32641, %eax
	orl	$8064, %eax
	movl	%eax, 12(%rsp)
#APP
# 256 "<stdin>" 1
	ldmxcsr 12(%rsp)
# 0 "" 2
#NO_APP
	call	*%r9
	movl	%ebx, 12(%rsp)
#APP
# 256 "<stdin>" 1
	ldmxcsr 12(%rsp)
# 0 "" 2
#NO_APP
	addq	$16, %rsp
	popq	%rbx
	ret
	.size	poolgen_run_in_kernel_mode, .-poolgen_run_in_kernel_mode
	.text
	.type	poolgen_overlap, @function
poolgen_overlap:
	testq	%rsi, %rsi
	je	.L20
	testq	%rcx, %rcx
	je	.L20
	movq	%rdx, %r8
	movl	$1, %eax
	subq	%rdi, %r8
	cmpq	%rsi, %r8
	jb	.L18
	subq	%rdx, %rdi
	xorl	%eax, %eax
	cmpq	%rcx, %rdi
	setb	%al
	ret
.L20:
	xorl	%eax, %eax
.L18:
	ret
	.size	poolgen_overlap, .-poolgen_overlap
	.type	poolgen_targets_within.constprop.0, @function
poolgen_targets_within.constprop.0:
	leaq	poolgen_cpus(%rip), %rax
	movl	8(%rsp), %r8d
	xorl	%esi, %esi
	leaq	12(%rsp), %r10
	leaq	160(%rax), %r9
	movl	$1, %r11d
.L29:
	xorl	%edx, %edx
	xorl	%edi, %edi
.L30:
	movl	(%r10,%rdx), %ecx
	notl	%ecx
	andl	20(%rax,%rdx), %ecx
	addq	$4, %rdx
	orl	%ecx, %edi
	cmpq	$16, %rdx
	jne	.L30
	testl	%edi, %edi
	jne	.L31
	cmpl	%r8d, 16(%rax)
	jne	.L31
	movl	(%rax), %ecx
	movl	%r11d, %edx
	sall	%cl, %edx
	orl	%edx, %esi
.L31:
	addq	$40, %rax
	cmpq	%r9, %rax
	jne	.L29
	movl	%esi, %eax
	ret
	.size	poolgen_targets_within.constprop.0, .-poolgen_targets_within.constprop.0
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"POOLGEN_MAX_ISA"
	.text
	.type	poolgen_can_use.constprop.0, @function
poolgen_can_use.constprop.0:
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	subq	$48, %rsp
	movl	known.1(%rip), %ebp
	testl	%ebp, %ebp
	jne	.L35
	leaq	.LC0(%rip), %rdi
	call	getenv@PLT
	movq	%rax, %r12
	movl	%ebp, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, %edi
	testl	%eax, %eax
	je	.L36
	movl	$1, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 28(%rsp)
	movl	%ecx, %edi
	movl	%ebx, 32(%rsp)
	movl	%edx, 36(%rsp)
.L36:
	xorl	%esi, %esi
	movl	%esi, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%r8d, %r8d
	cmpl	$6, %eax
	jbe	.L37
	movl	$7, %eax
	movl	%esi, %ecx
#APP
# 325 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 28(%rsp)
	movl	%ebx, %r8d
	movl	%ecx, 32(%rsp)
	movl	%edx, 36(%rsp)
.L37:
	movl	$-2147483648, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%esi, %esi
	cmpl	$-2147483648, %eax
	jbe	.L38
	movl	$-2147483647, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 28(%rsp)
	movl	%ecx, %esi
	movl	%ebx, 32(%rsp)
	movl	%edx, 36(%rsp)
.L38:
	movl	%edi, %eax
	andl	$134217728, %eax
	je	.L39
	xorl	%ecx, %ecx
#APP
# 174 "<stdin>" 1
	xgetbv
# 0 "" 2
#NO_APP
	movl	%edx, 28(%rsp)
.L39:
	movl	$1, 8(%rsp)
	subq	$32, %rsp
	movl	%edi, 44(%rsp)
	movl	%r8d, 48(%rsp)
	movl	%esi, 52(%rsp)
	movl	%eax, 56(%rsp)
	movups	40(%rsp), %xmm0
	movl	%eax, 16(%rsp)
	movups	%xmm0, (%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$32, %rsp
	movl	%eax, %ebx
	testq	%r12, %r12
	je	.L47
	cmpb	$0, (%r12)
	je	.L47
	leaq	poolgen_cpus(%rip), %r8
	leaq	160(%r8), %r10
.L43:
	movq	8(%r8), %rsi
	movq	%rsi, %r9
.L41:
	incq	%r9
	cmpb	$45, -1(%r9)
	jne	.L41
	movq	%r12, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L42
	movq	%r9, %rsi
	movq	%r12, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L42
	addq	$40, %r8
	cmpq	%r8, %r10
	jne	.L43
	jmp	.L40
.L42:
	movl	16(%r8), %eax
	movups	16(%r8), %xmm1
	movq	$-1, 32(%rsp)
	subq	$32, %rsp
	movq	$-1, 72(%rsp)
	movl	%eax, 60(%rsp)
	movups	%xmm1, (%rsp)
	movl	32(%r8), %eax
	movl	%eax, 16(%rsp)
	call	poolgen_targets_within.constprop.0
	movups	60(%rsp), %xmm2
	movl	%eax, %r12d
	movl	76(%rsp), %eax
	movups	%xmm2, (%rsp)
	movl	%eax, 16(%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$32, %rsp
	notl	%eax
	movl	%eax, %ebp
	orl	%r12d, %ebp
	jmp	.L40
.L47:
	orl	$-1, %ebp
.L40:
	andl	%ebp, %ebx
	orl	$1, %ebx
	movl	%ebx, known.1(%rip)
	movl	%ebx, %ebp
.L35:
	movl	%ebp, %eax
	addq	$48, %rsp
	shrl	%eax
	popq	%rbx
	popq	%rbp
	andl	$1, %eax
	popq	%r12
	ret
	.size	poolgen_can_use.constprop.0, .-poolgen_can_use.constprop.0
	.type	python_poolgen_roi_align1_x86_avx2_run, @function
python_poolgen_roi_align1_x86_avx2_run:
#APP
# 243 "<stdin>" 1
	stmxcsr -12(%rsp)
# 0 "" 2
#NO_APP
	movl	-12(%rsp), %r9d
	movl	%r9d, %eax
	andl	$-32641, %eax
	orl	$8064, %eax
	cmpl	%r9d, %eax
	jne	.L58
	jmp	python_poolgen_roi_align1_x86_avx2
.L58:
	leaq	python_poolgen_roi_align1_x86_avx2(%rip), %r9
	jmp	poolgen_run_in_kernel_mode
	.size	python_poolgen_roi_align1_x86_avx2_run, .-python_poolgen_roi_align1_x86_avx2_run
	.type	python_poolgen_roi_align_x86_avx2_run, @function
python_poolgen_roi_align_x86_avx2_run:
#APP
# 243 "<stdin>" 1
	stmxcsr -12(%rsp)
# 0 "" 2
#NO_APP
	movl	-12(%rsp), %r9d
	movl	%r9d, %eax
	andl	$-32641, %eax
	orl	$8064, %eax
	cmpl	%r9d, %eax
	jne	.L60
	jmp	python_poolgen_roi_align_x86_avx2
.L60:
	leaq	python_poolgen_roi_align_x86_avx2(%rip), %r9
	jmp	poolgen_run_in_kernel_mode
	.size	python_poolgen_roi_align_x86_avx2_run, .-python_poolgen_roi_align_x86_avx2_run
	.globl	python_roi_align
	.type	python_roi_align, @function
python_roi_align:
	pushq	%rbx
	movl	$1, %eax
	subq	$32, %rsp
	movq	%rdi, 8(%rsp)
	movq	%rsi, 16(%rsp)
	movq	%rdx, 24(%rsp)
	movq	%r8, (%rsp)
	testq	%rdi, %rdi
	je	.L61
	movq	%r8, %r9
	cmpq	$16777216, %r8
	ja	.L61
	testb	$3, %dil
	jne	.L61
	movq	%rsi, %r10
	movq	%rcx, %rbx
	testq	%r8, %r8
	je	.L63
	testq	%rsi, %rsi
	je	.L61
	testq	%rdx, %rdx
	je	.L61
	movq	%rsi, %rcx
	orq	%rdx, %rcx
	andb	$3, %cl
	jne	.L61
.L63:
	movq	%r9, %rcx
	movl	$16, %esi
	salq	$4, %rcx
	call	poolgen_overlap
	movl	%eax, %esi
	movl	$1, %eax
	testl	%esi, %esi
	jne	.L61
	imulq	$24, %r9, %rsi
	movq	%r10, %rdi
	call	poolgen_overlap
	movl	%eax, %edx
	movl	$1, %eax
	testl	%edx, %edx
	jne	.L61
	call	poolgen_can_use.constprop.0
	movl	%eax, %edx
	movl	$4, %eax
	testl	%edx, %edx
	je	.L61
	movq	%rsp, %rdx
	leaq	8(%rsp), %rdi
	movl	$2147483647, %r8d
	xorl	%ecx, %ecx
	movq	%rbx, %rsi
	call	python_poolgen_roi_align_x86_avx2_run
.L61:
	addq	$32, %rsp
	popq	%rbx
	ret
	.size	python_roi_align, .-python_roi_align
	.globl	python_roi_align1
	.type	python_roi_align1, @function
python_roi_align1:
	pushq	%rbx
	movl	$1, %eax
	subq	$32, %rsp
	movq	%rdi, 8(%rsp)
	movq	%rsi, 16(%rsp)
	movq	%rdx, 24(%rsp)
	movq	%r8, (%rsp)
	testq	%rdi, %rdi
	je	.L78
	movq	%r8, %r9
	cmpq	$16777216, %r8
	ja	.L78
	testb	$3, %dil
	jne	.L78
	movq	%rsi, %r10
	movq	%rcx, %rbx
	testq	%r8, %r8
	je	.L80
	testq	%rsi, %rsi
	je	.L78
	testq	%rdx, %rdx
	je	.L78
	movq	%rsi, %rcx
	orq	%rdx, %rcx
	andb	$3, %cl
	jne	.L78
.L80:
	movl	$32, %esi
	leaq	0(,%r9,4), %rcx
	call	poolgen_overlap
	movl	%eax, %esi
	movl	$1, %eax
	testl	%esi, %esi
	jne	.L78
	imulq	$28, %r9, %rsi
	movq	%r10, %rdi
	call	poolgen_overlap
	movl	%eax, %edx
	movl	$1, %eax
	testl	%edx, %edx
	jne	.L78
	call	poolgen_can_use.constprop.0
	movl	%eax, %edx
	movl	$4, %eax
	testl	%edx, %edx
	je	.L78
	movq	%rsp, %rdx
	leaq	8(%rsp), %rdi
	movl	$2147483647, %r8d
	xorl	%ecx, %ecx
	movq	%rbx, %rsi
	call	python_poolgen_roi_align1_x86_avx2_run
.L78:
	addq	$32, %rsp
	popq	%rbx
	ret
	.size	python_roi_align1, .-python_roi_align1
	.globl	python_library
	.type	python_library, @function
python_library:
	leaq	library.0(%rip), %rax
	ret
	.size	python_library, .-python_library
	.section	.rodata.str1.1
.LC1:
	.string	"python"
	.section	.data.rel.ro.local,"aw"
	.align 32
	.type	library.0, @object
	.size	library.0, 40
library.0:
	.quad	40
	.long	1
	.zero	4
	.quad	.LC1
	.quad	2
	.quad	poolgen_row_pointers
	.local	known.1
	.comm	known.1,4,4
	.align 16
	.type	poolgen_row_pointers, @object
	.size	poolgen_row_pointers, 16
poolgen_row_pointers:
	.quad	poolgen_rows
	.quad	poolgen_rows+104
	.section	.rodata.str1.1
.LC2:
	.string	"roi_align"
.LC3:
	.string	"roi_align shape=1x1x2x2 output=2x2 samples=1 aligned=true rotated=true clockwise=true"
.LC4:
	.string	"roi_rotated across=1 boxes=8 lanes=8 pack=0 planes=1 stream=0 turns=1 vectors=8"
.LC5:
	.string	"roi_align1"
.LC6:
	.string	"roi_align shape=1x1x2x2x2 output=1x1x1 samples=1 aligned=true"
.LC7:
	.string	"roi_separable boxes=8 fetch_y=0 lanes=8 pack=0 planes=1 rows=1 stream=0 strip=2 sums=8 tile=1 turns=1"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_rows, @object
	.size	poolgen_rows, 208
poolgen_rows:
	.quad	104
	.quad	.LC2
	.quad	.LC3
	.quad	.LC4
	.long	1
	.zero	4
	.quad	0
	.quad	python_poolgen_roi_align_x86_avx2_run
	.quad	python_poolgen_roi_align_x86_avx2_tasks
	.zero	40
	.quad	104
	.quad	.LC5
	.quad	.LC6
	.quad	.LC7
	.long	1
	.zero	4
	.quad	0
	.quad	python_poolgen_roi_align1_x86_avx2_run
	.quad	python_poolgen_roi_align1_x86_avx2_tasks
	.zero	40
	.section	.rodata.str1.1
.LC8:
	.string	"x86-avx512"
.LC9:
	.string	"x86-avx2"
.LC10:
	.string	"x86-sse4"
.LC11:
	.string	"arm-neon"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_cpus, @object
	.size	poolgen_cpus, 160
poolgen_cpus:
	.long	2
	.zero	4
	.quad	.LC8
	.long	1
	.long	953692673
	.long	-805109464
	.long	33
	.long	230
	.zero	4
	.long	1
	.zero	4
	.quad	.LC9
	.long	1
	.long	953692673
	.long	296
	.long	33
	.long	6
	.zero	4
	.long	6
	.zero	4
	.quad	.LC10
	.long	1
	.long	9970177
	.long	0
	.long	1
	.long	0
	.zero	4
	.long	3
	.zero	4
	.quad	.LC11
	.long	2
	.long	0
	.long	0
	.long	0
	.long	0
	.zero	4
	.hidden	python_poolgen_roi_align1_x86_avx2_tasks
	.hidden	python_poolgen_roi_align_x86_avx2_tasks
	.hidden	python_poolgen_roi_align_x86_avx2
	.hidden	python_poolgen_roi_align1_x86_avx2
	.section	.note.GNU-stack,"",@progbits
