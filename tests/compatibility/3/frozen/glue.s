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
	.type	poolgen_targets_within.constprop.0, @function
poolgen_targets_within.constprop.0:
	leaq	poolgen_cpus(%rip), %rax
	movl	8(%rsp), %r8d
	xorl	%esi, %esi
	leaq	12(%rsp), %r10
	leaq	120(%rax), %r9
	movl	$1, %r11d
.L17:
	xorl	%edx, %edx
	xorl	%edi, %edi
.L18:
	movl	(%r10,%rdx), %ecx
	notl	%ecx
	andl	20(%rax,%rdx), %ecx
	addq	$4, %rdx
	orl	%ecx, %edi
	cmpq	$16, %rdx
	jne	.L18
	testl	%edi, %edi
	jne	.L19
	cmpl	%r8d, 16(%rax)
	jne	.L19
	movl	(%rax), %ecx
	movl	%r11d, %edx
	sall	%cl, %edx
	orl	%edx, %esi
.L19:
	addq	$40, %rax
	cmpq	%r9, %rax
	jne	.L17
	movl	%esi, %eax
	ret
	.size	poolgen_targets_within.constprop.0, .-poolgen_targets_within.constprop.0
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"POOLGEN_MAX_ISA"
	.text
	.globl	sample_pool
	.type	sample_pool, @function
sample_pool:
	pushq	%r13
	xorl	%eax, %eax
	movl	$1, %r8d
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	subq	$72, %rsp
	movq	%rdi, 8(%rsp)
	movq	%rsi, 16(%rsp)
	movq	%rax, (%rsp)
	testq	%rdi, %rdi
	je	.L22
	testb	$3, %dil
	jne	.L34
	testq	%rsi, %rsi
	je	.L34
	testb	$3, %sil
	jne	.L22
	movq	%rsi, %rax
	subq	%rdi, %rax
	cmpq	$1199, %rax
	jbe	.L22
	subq	%rsi, %rdi
	cmpq	$1039, %rdi
	jbe	.L22
	movl	known.1(%rip), %ebp
	movq	%rdx, %r12
	testl	%ebp, %ebp
	jne	.L24
	movl	%ebp, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, %edi
	testl	%eax, %eax
	je	.L25
	movl	%r8d, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 44(%rsp)
	movl	%ecx, %edi
	movl	%ebx, 48(%rsp)
	movl	%edx, 52(%rsp)
.L25:
	xorl	%esi, %esi
	movl	%esi, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%r8d, %r8d
	cmpl	$6, %eax
	jbe	.L26
	movl	$7, %eax
	movl	%esi, %ecx
#APP
# 325 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 44(%rsp)
	movl	%ebx, %r8d
	movl	%ecx, 48(%rsp)
	movl	%edx, 52(%rsp)
.L26:
	movl	$-2147483648, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	xorl	%esi, %esi
	cmpl	$-2147483648, %eax
	jbe	.L27
	movl	$-2147483647, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, 44(%rsp)
	movl	%ecx, %esi
	movl	%ebx, 48(%rsp)
	movl	%edx, 52(%rsp)
.L27:
	movl	%edi, %eax
	andl	$134217728, %eax
	je	.L28
	xorl	%ecx, %ecx
#APP
# 173 "<stdin>" 1
	xgetbv
# 0 "" 2
#NO_APP
	movl	%edx, 44(%rsp)
.L28:
	movl	%edi, 28(%rsp)
	subq	$24, %rsp
	movl	%r8d, 56(%rsp)
	movl	%esi, 60(%rsp)
	movl	$1, 48(%rsp)
	movl	%eax, 64(%rsp)
	movups	48(%rsp), %xmm0
	movl	%eax, 16(%rsp)
	movups	%xmm0, (%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$24, %rsp
	leaq	.LC0(%rip), %rdi
	movl	%eax, %ebx
	call	getenv@PLT
	movq	%rax, %r9
	testq	%rax, %rax
	je	.L41
	cmpb	$0, (%rax)
	je	.L41
	leaq	poolgen_cpus(%rip), %r8
	leaq	120(%r8), %r11
.L32:
	movq	8(%r8), %rsi
	movq	%rsi, %r10
.L30:
	incq	%r10
	cmpb	$45, -1(%r10)
	jne	.L30
	movq	%r9, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L31
	movq	%r10, %rsi
	movq	%r9, %rdi
	call	poolgen_is_named
	testl	%eax, %eax
	jne	.L31
	addq	$40, %r8
	cmpq	%r11, %r8
	jne	.L32
	jmp	.L29
.L31:
	movl	16(%r8), %eax
	movups	16(%r8), %xmm1
	movq	$-1, 48(%rsp)
	subq	$32, %rsp
	movq	$-1, 88(%rsp)
	movl	%eax, 76(%rsp)
	movups	%xmm1, (%rsp)
	movl	32(%r8), %eax
	movl	%eax, 16(%rsp)
	call	poolgen_targets_within.constprop.0
	movups	76(%rsp), %xmm2
	movl	%eax, %r13d
	movl	92(%rsp), %eax
	movups	%xmm2, (%rsp)
	movl	%eax, 16(%rsp)
	call	poolgen_targets_within.constprop.0
	addq	$32, %rsp
	notl	%eax
	movl	%eax, %ebp
	orl	%r13d, %ebp
	jmp	.L29
.L41:
	orl	$-1, %ebp
.L29:
	andl	%ebp, %ebx
	orl	$1, %ebx
	movl	%ebx, known.1(%rip)
	movl	%ebx, %ebp
.L24:
	andb	$2, %bpl
	movl	$4, %r8d
	je	.L22
	movl	$2147483647, %r8d
	movq	%rsp, %rdx
	leaq	8(%rsp), %rdi
	xorl	%ecx, %ecx
	movq	%r12, %rsi
	call	sample_poolgen_code0
	movl	%eax, %r8d
	jmp	.L22
.L34:
	movl	$1, %r8d
.L22:
	addq	$72, %rsp
	movl	%r8d, %eax
	popq	%rbx
	popq	%rbp
	popq	%r12
	popq	%r13
	ret
	.size	sample_pool, .-sample_pool
	.globl	sample_library
	.type	sample_library, @function
sample_library:
	leaq	library.0(%rip), %rax
	ret
	.size	sample_library, .-sample_library
	.section	.rodata.str1.1
.LC1:
	.string	"sample"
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
	.string	"pool"
.LC3:
	.string	"max shape=1x1x300 kernel=41 stride=1"
.LC4:
	.string	"sliding channels=0 down=0 keys=1 lanes=8 line_kb=8 radix=3 read_ahead=0 ring_kb=64 run=0 short_sums=0 turn=0 unroll=2 write_ahead=0"
.LC5:
	.string	"gpu_separable columns=1 down_first=1 lanes=4 rows=1 shared_kb=32 warps=2"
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
	.quad	sample_poolgen_code0
	.quad	sample_poolgen_code0_tasks
	.zero	40
	.quad	104
	.quad	.LC2
	.quad	.LC3
	.quad	.LC5
	.long	4
	.zero	4
	.quad	0
	.zero	16
	.quad	sample_poolgen_code1_text
	.quad	1
	.quad	sample_poolgen_code1_launches
	.quad	16
	.zero	8
	.align 16
	.type	sample_poolgen_code1_launches, @object
	.size	sample_poolgen_code1_launches, 16
sample_poolgen_code1_launches:
	.quad	sample_poolgen_code1_launch0
	.quad	0
	.section	.rodata.str1.1
.LC6:
	.string	"launch0"
	.section	.data.rel.ro.local
	.align 32
	.type	sample_poolgen_code1_launch0, @object
	.size	sample_poolgen_code1_launch0, 136
sample_poolgen_code1_launch0:
	.quad	136
	.quad	.LC6
	.quad	4
	.quad	0
	.quad	1
	.quad	1
	.quad	0
	.quad	1
	.quad	1
	.quad	0
	.quad	1
	.long	64
	.long	1
	.long	1
	.long	848
	.long	0
	.zero	4
	.quad	2
	.quad	sample_poolgen_code1_launch0_arguments
	.zero	8
	.section	.rodata
	.align 16
	.type	sample_poolgen_code1_launch0_arguments, @object
	.size	sample_poolgen_code1_launch0_arguments, 16
sample_poolgen_code1_launch0_arguments:
	.long	0
	.long	0
	.long	0
	.long	1
	.align 32
	.type	sample_poolgen_code1_text, @object
	.size	sample_poolgen_code1_text, 5458
sample_poolgen_code1_text:
	.ascii	"//\n// Generated by LLVM NVPTX Back-End\n//\n\n.version 7.0\n"
	.ascii	".target sm_80\n.address_size 64\n.extern .shared .align 16 ."
	.ascii	"b8 shared_memory[];\n\n\t// .globl\tlaunch0                 "
	.ascii	"// -- Begin function launch0\n                              "
	.ascii	"          // @launch0\n.visible .entry launch0(\n\t.param .u"
	.ascii	"64 .ptr .align 1 launch0_param_0,\n\t.param .u64 .ptr .align"
	.ascii	" 1 launch0_param_1\n)\n{\n\t.reg .pred \t%p<6>;\n\t.reg .b32"
	.ascii	" \t%r<125>;\n\t.reg .b64 \t%rd<29>;\n\n// %bb.0:            "
	.ascii	"                   // %entry\n\tld.param.b64 \t%rd12, [launc"
	.ascii	"h0_param_0];\n\tcvta.to.global.u64 \t%rd1, %rd12;\n\tld.para"
	.ascii	"m.b64 \t%rd13, [launch0_param_1];\n\tcvta.to.global.u64 \t%r"
	.ascii	"d2, %rd13;\n\tmov.u32 \t%r1, %ctaid.x;\n\tmov.u32 \t%r2, %ti"
	.ascii	"d.x;\n\tsub.s32 \t%r17, 107, %r2;\n\tshr.s32 \t%r3, %r17, 6;"
	.ascii	"\n\tsetp.lt.s32 \t%p1, %r3, 0;\n\tmov.b32 \t%r120, shared_me"
	.ascii	"mory;\n\t@%p1 bra \t$L__BB0_3;\n// %bb.1:                   "
	.ascii	"            // %\"1_for_columns.s0.n.v13.v14.v15.v16.v16.pre"
	.ascii	"header\"\n\tmul.lo.s32 \t%r18, %r1, 68;\n\tmin.u32 \t%r4, %r"
	.ascii	"18, 192;\n\tshr.s32 \t%r20, %r120, 2;\n\tand.b32 \t%r21, %r2"
	.ascii	"0, -4;\n\tadd.s32 \t%r122, %r3, 1;\n\tcvt.s64.s32 \t%rd14, %"
	.ascii	"r21;\n\tcvt.u64.u32 \t%rd15, %r2;\n\tadd.s64 \t%rd16, %rd14,"
	.ascii	" %rd15;\n\tshl.b64 \t%rd27, %rd16, 2;\n\tmul.wide.u32 \t%rd2"
	.ascii	"6, %r2, 795364314;\n\tmov.b32 \t%r121, %r2;\n$L__BB0_2:     "
	.ascii	"                         // %\"1_for_columns.s0.n.v13.v14.v1"
	.ascii	"5.v16.v16\"\n                                        // =>Th"
	.ascii	"is Inner Loop Header: Depth=1\n\t{ .reg .b32 tmp; mov.b64 {t"
	.ascii	"mp, %r22}, %rd26; }\n\txor.b32 \t%r24, %r121, %r22;\n\tand.b"
	.ascii	"32 \t%r25, %r121, %r22;\n\tshr.u32 \t%r27, %r24, 1;\n\tadd.s"
	.ascii	"32 \t%r28, %r25, %r27;\n\tand.b32 \t%r29, %r24, 1;\n\tadd.s3"
	.ascii	"2 \t%r30, %r28, %r29;\n\tshr.u32 \t%r31, %r30, 6;\n\tadd.s32"
	.ascii	" \t%r32, %r4, %r121;\n\tmad.lo.s32 \t%r33, %r31, 192, %r32;\n"
	.ascii	"\tmul.wide.s32 \t%rd17, %r33, 4;\n\tadd.s64 \t%rd18, %rd1, %"
	.ascii	"rd17;\n\tld.global.nc.b32 \t%r34, [%rd18];\n\tst.shared.b32 "
	.ascii	"\t[%rd27], %r34;\n\tadd.s32 \t%r122, %r122, -1;\n\tadd.s32 \t"
	.ascii	"%r121, %r121, 64;\n\tadd.s64 \t%rd27, %rd27, 256;\n\tadd.s64"
	.ascii	" \t%rd26, %rd26, 50903316096;\n\tsetp.ne.b32 \t%p2, %r122, 0"
	.ascii	";\n\t@%p2 bra \t$L__BB0_2;\n$L__BB0_3:                      "
	.ascii	"        // %\"1_end_for_columns.s0.n.v13.v14.v15.v16.v16\"\n"
	.ascii	"\tbar.sync \t0;\n\tsub.s32 \t%r35, 100, %r2;\n\tshr.s32 \t%r"
	.ascii	"10, %r35, 6;\n\tsetp.lt.s32 \t%p3, %r10, 0;\n\t@%p3 bra \t$L"
	.ascii	"__BB0_6;\n// %bb.4:                               // %\"2_fo"
	.ascii	"r_runs.s0.n.v18.v19.v20.v21.v21.preheader\"\n\tshr.s32 \t%r3"
	.ascii	"7, %r120, 2;\n\tand.b32 \t%r11, %r37, -4;\n\tadd.s32 \t%r124"
	.ascii	", %r10, 1;\n\tmul.wide.u32 \t%rd28, %r2, 1148159574;\n\tmov."
	.ascii	"b32 \t%r123, %r2;\n$L__BB0_5:                              /"
	.ascii	"/ %\"2_for_runs.s0.n.v18.v19.v20.v21.v21\"\n                "
	.ascii	"                        // =>This Inner Loop Header: Depth=1"
	.ascii	"\n\t{ .reg .b32 tmp; mov.b64 {tmp, %r38}, %rd28; }\n\txor.b3"
	.ascii	"2 \t%r40, %r123, %r38;\n\tand.b32 \t%r41, %r123, %r38;\n\tsh"
	.ascii	"r.u32 \t%r43, %r40, 1;\n\tadd.s32 \t%r44, %r41, %r43;\n\tand"
	.ascii	".b32 \t%r45, %r40, 1;\n\tadd.s32 \t%r46, %r44, %r45;\n\tshr."
	.ascii	"u32 \t%r47, %r46, 6;\n\tadd.s32 \t%r48, %r11, %r123;\n\tmad."
	.ascii	"lo.s32 \t%r49, %r47, 7, %r48;\n\tmul.wide.s32 \t%rd19, %r49,"
	.ascii	" 4;\n\tld.shared.b32 \t%r50, [%rd19+28];\n\tld.shared.b32 \t"
	.ascii	"%r51, [%rd19+24];\n\tld.shared.b32 \t%r52, [%rd19+20];\n\tld"
	.ascii	".shared.b32 \t%r53, [%rd19+16];\n\tld.shared.b32 \t%r54, [%r"
	.ascii	"d19+12];\n\tld.shared.b32 \t%r55, [%rd19+8];\n\tld.shared.b3"
	.ascii	"2 \t%r56, [%rd19+4];\n\tld.shared.b32 \t%r57, [%rd19];\n\tma"
	.ascii	"x.NaN.f32 \t%r58, %r56, %r57;\n\tmax.NaN.f32 \t%r59, %r55, %"
	.ascii	"r58;\n\tmax.NaN.f32 \t%r60, %r54, %r59;\n\tmax.NaN.f32 \t%r6"
	.ascii	"1, %r53, %r60;\n\tmax.NaN.f32 \t%r62, %r52, %r61;\n\tmax.NaN"
	.ascii	".f32 \t%r63, %r51, %r62;\n\tmax.NaN.f32 \t%r64, %r50, %r63;\n"
	.ascii	"\tmul.wide.s32 \t%rd20, %r48, 4;\n\tst.shared.b32 \t[%rd20+4"
	.ascii	"32], %r64;\n\tadd.s32 \t%r124, %r124, -1;\n\tadd.s32 \t%r123"
	.ascii	", %r123, 64;\n\tadd.s64 \t%rd28, %rd28, 73482212736;\n\tsetp"
	.ascii	".ne.b32 \t%p4, %r124, 0;\n\t@%p4 bra \t$L__BB0_5;\n$L__BB0_6"
	.ascii	":                              // %\"2_end_for_runs.s0.n.v18"
	.ascii	".v19.v20.v21.v21\"\n\tbar.sync \t0;\n\tsetp.lt.u32 \t%p5, %r"
	.ascii	"2, 17;\n\t@%p5 bra \t$L__BB0_8;\n\tbra.uni \t$L__BB0_7;\n$L_"
	.ascii	"_BB0_8:                              // %then_bb\n\tshr.s32 "
	.ascii	"\t%r66, %r120, 4;\n\tadd.s32 \t%r67, %r66, %r2;\n\tmul.wide."
	.ascii	"s32 \t%rd21, %r67, 16;\n\tld.shared.v4.b32 \t{%r68, %r69, %r"
	.ascii	"70, %r71}, [%rd21+160];\n\tld.shared.v4.b32 \t{%r72, %r73, %"
	.ascii	"r74, %r"
	.ascii	"75}, [%rd21+560];\n\tld.shared.v4.b32 \t{%r76, %r77, %r78, %"
	.ascii	"r79}, [%rd21+528];\n\tld.shared.v4.b32 \t{%r80, %r81, %r82, "
	.ascii	"%r83}, [%rd21+496];\n\tld.shared.v4.b32 \t{%r84, %r85, %r86,"
	.ascii	" %r87}, [%rd21+464];\n\tld.shared.v4.b32 \t{%r88, %r89, %r90"
	.ascii	", %r91}, [%rd21+432];\n\tmax.NaN.f32 \t%r92, %r84, %r88;\n\t"
	.ascii	"max.NaN.f32 \t%r93, %r80, %r92;\n\tmax.NaN.f32 \t%r94, %r76,"
	.ascii	" %r93;\n\tmax.NaN.f32 \t%r95, %r72, %r94;\n\tmax.NaN.f32 \t%"
	.ascii	"r96, %r68, %r95;\n\tmax.NaN.f32 \t%r97, %r85, %r89;\n\tmax.N"
	.ascii	"aN.f32 \t%r98, %r81, %r97;\n\tmax.NaN.f32 \t%r99, %r77, %r98"
	.ascii	";\n\tmax.NaN.f32 \t%r100, %r73, %r99;\n\tmax.NaN.f32 \t%r101"
	.ascii	", %r69, %r100;\n\tmax.NaN.f32 \t%r102, %r86, %r90;\n\tmax.Na"
	.ascii	"N.f32 \t%r103, %r82, %r102;\n\tmax.NaN.f32 \t%r104, %r78, %r"
	.ascii	"103;\n\tmax.NaN.f32 \t%r105, %r74, %r104;\n\tmax.NaN.f32 \t%"
	.ascii	"r106, %r70, %r105;\n\tmax.NaN.f32 \t%r107, %r87, %r91;\n\tma"
	.ascii	"x.NaN.f32 \t%r108, %r83, %r107;\n\tmax.NaN.f32 \t%r109, %r79"
	.ascii	", %r108;\n\tmax.NaN.f32 \t%r110, %r75, %r109;\n\tmax.NaN.f32"
	.ascii	" \t%r111, %r71, %r110;\n\tmov.b64 \t%rd22, {%r96, %r101};\n\t"
	.ascii	"{ .reg .b32 tmp; mov.b64 {tmp, %r112}, %rd22; }\n\tcvt.u32.u"
	.ascii	"64 \t%r113, %rd22;\n\tmov.b64 \t%rd23, {%r106, %r111};\n\t{ "
	.ascii	".reg .b32 tmp; mov.b64 {tmp, %r114}, %rd23; }\n\tcvt.u32.u64"
	.ascii	" \t%r115, %rd23;\n\tmul.lo.s32 \t%r116, %r1, 17;\n\tmin.u32 "
	.ascii	"\t%r117, %r116, 48;\n\tadd.s32 \t%r11"
	.string	"8, %r117, %r2;\n\tmul.wide.u32 \t%rd24, %r118, 16;\n\tadd.s64 \t%rd25, %rd2, %rd24;\n\tst.global.v4.b32 \t[%rd25], {%r113, %r112, %r115, %r114};\n$L__BB0_7:                              // %after_bb\n\tret;\n                                        // -- End function\n}\n"
	.section	.rodata.str1.1
.LC7:
	.string	"x86-avx512"
.LC8:
	.string	"x86-avx2"
.LC9:
	.string	"arm-neon"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_cpus, @object
	.size	poolgen_cpus, 120
poolgen_cpus:
	.long	2
	.zero	4
	.quad	.LC7
	.long	1
	.long	953692673
	.long	-805109464
	.long	33
	.long	230
	.zero	4
	.long	1
	.zero	4
	.quad	.LC8
	.long	1
	.long	953692673
	.long	296
	.long	33
	.long	6
	.zero	4
	.long	3
	.zero	4
	.quad	.LC9
	.long	2
	.long	0
	.long	0
	.long	0
	.long	0
	.zero	4
	.hidden	sample_poolgen_code0_tasks
	.hidden	sample_poolgen_code0
	.section	.note.GNU-stack,"",@progbits
