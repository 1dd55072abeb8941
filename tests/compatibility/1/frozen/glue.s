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
	.type	poolgen_can_use.constprop.0, @function
poolgen_can_use.constprop.0:
	pushq	%r12
	pushq	%rbp
	pushq	%rbx
	movl	known.1(%rip), %ebp
	testl	%ebp, %ebp
	jne	.L15
	movl	%ebp, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	movl	%eax, %r12d
	testl	%eax, %eax
	je	.L16
	movl	$1, %eax
#APP
# 308 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	andl	$939528192, %ecx
	xorl	%r12d, %r12d
	cmpl	$939528192, %ecx
	jne	.L16
	movl	%ebp, %ecx
#APP
# 156 "<stdin>" 1
	xgetbv
# 0 "" 2
#NO_APP
	movl	%eax, %r12d
	movl	%eax, %esi
	andl	$6, %r12d
	cmpl	$6, %r12d
	jne	.L21
	movl	%ebp, %eax
#APP
# 284 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	cmpl	$6, %eax
	jbe	.L21
	movl	$7, %eax
	movl	%ebp, %ecx
#APP
# 325 "/usr/lib/gcc/x86_64-linux-gnu/12/include/cpuid.h" 1
	cpuid
	
# 0 "" 2
#NO_APP
	testb	$32, %bl
	je	.L21
	andl	$-805109760, %ebx
	cmpl	$-805109760, %ebx
	jne	.L22
	andl	$230, %esi
	movl	$2, %eax
	cmpl	$230, %esi
	cmovne	%eax, %r12d
	jmp	.L16
.L21:
	xorl	%r12d, %r12d
	jmp	.L16
.L22:
	movl	$2, %r12d
.L16:
	leaq	.LC0(%rip), %rdi
	call	getenv@PLT
	movq	%rax, %r8
	testq	%rax, %rax
	je	.L29
	cmpb	$0, (%rax)
	je	.L29
	leaq	.LC1(%rip), %rsi
	movq	%rax, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L26
	leaq	.LC2(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L26
	leaq	.LC3(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L29
	leaq	.LC4(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L29
	leaq	.LC5(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	jne	.L29
	leaq	.LC6(%rip), %rsi
	movq	%r8, %rdi
	call	poolgen_isa_is_named
	testl	%eax, %eax
	movl	$14, %eax
	cmovne	%eax, %ebp
	jmp	.L17
.L26:
	movl	$10, %ebp
	jmp	.L17
.L29:
	movl	$14, %ebp
.L17:
	andl	%ebp, %r12d
	movl	%r12d, %ebp
	orl	$1, %ebp
	movl	%ebp, known.1(%rip)
.L15:
	movl	%ebp, %eax
	popq	%rbx
	popq	%rbp
	shrl	%eax
	popq	%r12
	andl	$1, %eax
	ret
	.size	poolgen_can_use.constprop.0, .-poolgen_can_use.constprop.0
	.globl	sample_pool
	.type	sample_pool, @function
sample_pool:
	pushq	%rbx
	xorl	%eax, %eax
	subq	$32, %rsp
	movq	%rax, 8(%rsp)
	movl	$1, %eax
	movq	%rdi, 16(%rsp)
	movq	%rsi, 24(%rsp)
	testq	%rdi, %rdi
	je	.L38
	testq	%rsi, %rsi
	je	.L38
	orq	%rsi, %rdi
	andb	$3, %dil
	jne	.L38
	movq	%rdx, %rbx
	call	poolgen_can_use.constprop.0
	movl	%eax, %edx
	movl	$4, %eax
	testl	%edx, %edx
	je	.L38
	leaq	8(%rsp), %rdx
	leaq	16(%rsp), %rdi
	xorl	%ecx, %ecx
	movq	%rbx, %rsi
	movl	$2147483647, %r8d
	call	sample_poolgen_code0
.L38:
	addq	$32, %rsp
	popq	%rbx
	ret
	.size	sample_pool, .-sample_pool
	.globl	sample_crop
	.type	sample_crop, @function
sample_crop:
	pushq	%rbx
	movl	$1, %eax
	subq	$32, %rsp
	movq	%rdi, 8(%rsp)
	movq	%rsi, 16(%rsp)
	movq	%rdx, 24(%rsp)
	movq	%r8, (%rsp)
	testq	%rdi, %rdi
	je	.L47
	cmpq	$16777216, %r8
	ja	.L47
	andb	$3, %dil
	jne	.L47
	movq	%rcx, %rbx
	testq	%r8, %r8
	je	.L49
	testq	%rsi, %rsi
	je	.L47
	testq	%rdx, %rdx
	je	.L47
	orq	%rdx, %rsi
	andb	$3, %sil
	jne	.L47
.L49:
	call	poolgen_can_use.constprop.0
	movl	%eax, %edx
	movl	$4, %eax
	testl	%edx, %edx
	je	.L47
	movq	%rsp, %rdx
	leaq	8(%rsp), %rdi
	movl	$2147483647, %r8d
	xorl	%ecx, %ecx
	movq	%rbx, %rsi
	call	sample_poolgen_code2
.L47:
	addq	$32, %rsp
	popq	%rbx
	ret
	.size	sample_crop, .-sample_crop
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
	.long	1
	.zero	4
	.quad	.LC7
	.quad	4
	.quad	poolgen_row_pointers
	.local	known.1
	.comm	known.1,4,4
	.align 32
	.type	poolgen_row_pointers, @object
	.size	poolgen_row_pointers, 32
poolgen_row_pointers:
	.quad	poolgen_rows
	.quad	poolgen_rows+96
	.quad	poolgen_rows+192
	.quad	poolgen_rows+288
	.section	.rodata.str1.1
.LC8:
	.string	"pool"
.LC9:
	.string	"max shape=2x2x4x8 layout=nhwc kernel=2x2"
.LC10:
	.string	"direct columns=1 fold=0 keys=0 lanes=8 peel=1 prefetch=0 read_ahead=0 rows=1 task_axes=3 vectors=1 width_first=0"
.LC11:
	.string	"gpu_direct columns=1 lanes=4 rows=1 warps=4"
.LC12:
	.string	"crop"
.LC13:
	.string	"roi_align shape=1x2x2x8 layout=nhwc output=1x1 samples=1"
.LC14:
	.string	"roi_separable boxes=8 fetch_y=0 lanes=8 pack=0 planes=1 rows=1 strip=2 sums=8 tile=1 turns=1"
.LC15:
	.string	"gpu_roi_bins lanes=4 vectors=16 warps=8"
	.section	.data.rel.ro.local
	.align 32
	.type	poolgen_rows, @object
	.size	poolgen_rows, 384
poolgen_rows:
	.quad	96
	.quad	.LC8
	.quad	.LC9
	.quad	.LC10
	.long	1
	.zero	4
	.quad	0
	.quad	sample_poolgen_code0
	.quad	sample_poolgen_code0_tasks
	.zero	32
	.quad	96
	.quad	.LC8
	.quad	.LC9
	.quad	.LC11
	.long	4
	.zero	4
	.quad	0
	.zero	16
	.quad	sample_poolgen_code1_text
	.quad	1
	.quad	sample_poolgen_code1_launches
	.quad	16
	.quad	96
	.quad	.LC12
	.quad	.LC13
	.quad	.LC14
	.long	1
	.zero	4
	.quad	0
	.quad	sample_poolgen_code2
	.quad	sample_poolgen_code2_tasks
	.zero	32
	.quad	96
	.quad	.LC12
	.quad	.LC13
	.quad	.LC15
	.long	4
	.zero	4
	.quad	0
	.zero	16
	.quad	sample_poolgen_code3_text
	.quad	2
	.quad	sample_poolgen_code3_launches
	.quad	16
	.align 16
	.type	sample_poolgen_code3_launches, @object
	.size	sample_poolgen_code3_launches, 24
sample_poolgen_code3_launches:
	.quad	sample_poolgen_code3_launch0
	.quad	sample_poolgen_code3_launch1
	.quad	0
	.section	.rodata.str1.1
.LC16:
	.string	"launch1"
	.section	.data.rel.ro.local
	.align 32
	.type	sample_poolgen_code3_launch1, @object
	.size	sample_poolgen_code3_launch1, 128
sample_poolgen_code3_launch1:
	.quad	128
	.quad	.LC16
	.quad	1
	.quad	0
	.quad	1
	.quad	1
	.quad	0
	.quad	1
	.quad	1
	.quad	0
	.quad	1
	.long	256
	.long	1
	.long	1
	.long	0
	.long	1
	.zero	4
	.quad	3
	.quad	sample_poolgen_code3_launch1_arguments
	.section	.rodata
	.align 16
	.type	sample_poolgen_code3_launch1_arguments, @object
	.size	sample_poolgen_code3_launch1_arguments, 24
sample_poolgen_code3_launch1_arguments:
	.long	0
	.long	1
	.long	2
	.long	0
	.long	3
	.long	0
	.section	.rodata.str1.1
.LC17:
	.string	"launch0"
	.section	.data.rel.ro.local
	.align 32
	.type	sample_poolgen_code3_launch0, @object
	.size	sample_poolgen_code3_launch0, 128
sample_poolgen_code3_launch0:
	.quad	128
	.quad	.LC17
	.quad	0
	.quad	1
	.quad	1
	.quad	1
	.quad	0
	.quad	1
	.quad	1
	.quad	0
	.quad	1
	.long	2
	.long	1
	.long	1
	.long	368
	.long	0
	.zero	4
	.quad	4
	.quad	sample_poolgen_code3_launch0_arguments
	.section	.rodata
	.align 32
	.type	sample_poolgen_code3_launch0_arguments, @object
	.size	sample_poolgen_code3_launch0_arguments, 32
sample_poolgen_code3_launch0_arguments:
	.long	0
	.long	2
	.long	0
	.long	1
	.long	0
	.long	0
	.long	3
	.long	0
	.align 32
	.type	sample_poolgen_code3_text, @object
	.size	sample_poolgen_code3_text, 11996
sample_poolgen_code3_text:
	.ascii	"//\n// Generated by LLVM NVPTX Back-End\n//\n\n.version 7.0\n"
	.ascii	".target sm_80\n.address_size 64\n.extern .shared .align 16 ."
	.ascii	"b8 shared_memory[];\n\n\t// .globl\tlaunch0                 "
	.ascii	"// -- Begin function launch0\n                              "
	.ascii	"          // @launch0\n.visible .entry launch0(\n\t.param .u"
	.ascii	"64 .ptr .align 1 launch0_param_0,\n\t.param .u64 .ptr .align"
	.ascii	" 1 launch0_param_1,\n\t.param .u64 .ptr .align 1 launch0_par"
	.ascii	"am_2,\n\t.param .u32 launch0_param_3\n)\n{\n\t.reg .pred \t%"
	.ascii	"p<33>;\n\t.reg .b16 \t%rs<6>;\n\t.reg .b32 \t%r<182>;\n\t.re"
	.ascii	"g .b64 \t%rd<34>;\n\n// %bb.0:                              "
	.ascii	" // %entry\n\tld.param.b64 \t%rd7, [launch0_param_0];\n\tld."
	.ascii	"param.b64 \t%rd8, [launch0_param_1];\n\tcvta.to.global.u64 \t"
	.ascii	"%rd1, %rd8;\n\tld.param.b64 \t%rd9, [launch0_param_2];\n\tcv"
	.ascii	"ta.to.global.u64 \t%rd2, %rd9;\n\tcvta.to.global.u64 \t%rd3,"
	.ascii	" %rd7;\n\tmov.u32 \t%r1, %ctaid.x;\n\tmov.u32 \t%r2, %tid.x;"
	.ascii	"\n\tsetp.eq.b32 \t%p1, %r2, 0;\n\t@%p1 bra \t$L__BB0_6;\n\tb"
	.ascii	"ra.uni \t$L__BB0_1;\n$L__BB0_6:                             "
	.ascii	" // %then_bb\n\tmul.wide.u32 \t%rd10, %r1, 20;\n\tadd.s64 \t"
	.ascii	"%rd11, %rd1, %rd10;\n\tld.global.nc.b32 \t%r3, [%rd11];\n\ta"
	.ascii	"nd.b32 \t%r4, %r3, 2147483647;\n\tsetp.gt.u32 \t%p2, %r4, 13"
	.ascii	"17011456;\n\tselp.b32 \t%r5, 0, %r3, %p2;\n\tcvt.rzi.s32.f32"
	.ascii	" \t%r6, %r5;\n\tcvt.rn.f32.s32 \t%r7, %r6;\n\tand.b32 \t%r8,"
	.ascii	" %r7, 2147483647;\n\tsetp.eq.b32 \t%p3, %r4, %r8;\n\tsetp.eq"
	.ascii	".b32 \t%p4, %r6, 0;\n\tand.pred \t%p5, %p4, %p3;\n\tld.globa"
	.ascii	"l.nc.b32 \t%r9, [%rd11+8];\n\tmov.b32 \t%r10, 0f3F800000;\n\t"
	.ascii	"mul.rn.f32 \t%r11, %r9, %r10;\n\tand.b32 \t%r12, %r11, 21474"
	.ascii	"83647;\n\tsetp.lt.u32 \t%p6, %r12, 1266679809;\n\tand.pred \t"
	.ascii	"%p7, %p6, %p5;\n\tld.global.nc.b32 \t%r13, [%rd11+16];\n\tmu"
	.ascii	"l.rn.f32 \t%r14, %r13, %r10;\n\tand.b32 \t%r15, %r14, 214748"
	.ascii	"3647;\n\tsetp.lt.u32 \t%p8, %r15, 1266679809;\n\tand.pred \t"
	.ascii	"%p9, %p8, %p7;\n\tld.global.nc.b32 \t%r16, [%rd11+4];\n\tmul"
	.ascii	".rn.f32 \t%r17, %r16, %r10;\n\tand.b32 \t%r18, %r17, 2147483"
	.ascii	"647;\n\tsetp.lt.u32 \t%p10, %r18, 1266679809;\n\tand.pred \t"
	.ascii	"%p11, %p10, %p9;\n\tld.global.nc.b32 \t%r19, [%rd11+12];\n\t"
	.ascii	"mul.rn.f32 \t%r20, %r19, %r10;\n\tand.b32 \t%r21, %r20, 2147"
	.ascii	"483647;\n\tsetp.lt.u32 \t%p12, %r21, 1266679809;\n\tand.pred"
	.ascii	" \t%p1"
	.ascii	"3, %p12, %p11;\n\tselp.b16 \t%rs1, 1, 0, %p13;\n\tmov.b32 \t"
	.ascii	"%r22, shared_memory;\n\tcvt.s64.s32 \t%rd12, %r22;\n\tand.b6"
	.ascii	"4 \t%rd13, %rd12, -16;\n\tst.shared.b8 \t[%rd13+352], %rs1;\n"
	.ascii	"\tselp.b32 \t%r23, %r6, 0, %p13;\n\tshr.s32 \t%r24, %r22, 2;"
	.ascii	"\n\tand.b32 \t%r25, %r24, -4;\n\tmul.wide.s32 \t%rd14, %r25,"
	.ascii	" 4;\n\tst.shared.b32 \t[%rd14+160], %r23;\n\tst.shared.b32 \t"
	.ascii	"[%rd14], 0;\n\tselp.f32 \t%r26, %r11, 0f00000000, %p13;\n\ts"
	.ascii	"t.shared.b32 \t[%rd14+64], %r26;\n\tselp.f32 \t%r27, %r17, 0"
	.ascii	"f00000000, %p13;\n\tst.shared.b32 \t[%rd14+128], %r27;\n\tse"
	.ascii	"lp.f32 \t%r28, %r14, 0f00000000, %p13;\n\tst.shared.b32 \t[%"
	.ascii	"rd14+32], %r28;\n\tselp.f32 \t%r29, %r20, 0f00000000, %p13;\n"
	.ascii	"\tst.shared.b32 \t[%rd14+96], %r29;\n$L__BB0_1:             "
	.ascii	"                 // %after_bb\n\tbar.sync \t0;\n\t@%p1 bra \t"
	.ascii	"$L__BB0_7;\n// %bb.2:                               // %afte"
	.ascii	"r_bb.after_bb1_crit_edge\n\tmov.b32 \t%r30, shared_memory;\n"
	.ascii	"\tshr.s32 \t%r31, %r30, 4;\n\tcvt.s64.s32 \t%rd33, %r31;\n\t"
	.ascii	"bra.uni \t$L__BB0_3;\n$L__BB0_7:                            "
	.ascii	"  // %then_bb2\n\tmov.b32 \t%r32, shared_memory;\n\tshr.s32 "
	.ascii	"\t%r33, %r32, 4;\n\tcvt.s64.s32 \t%rd33, %r33;\n\tmul.wide.s"
	.ascii	"32 \t%rd15, %r33, 16;\n\tld.shared.b32 \t%r34, [%rd15+64];\n"
	.ascii	"\tld.shared.b32 \t%r35, [%rd15+32];\n\tsub.f32 \t%r36, %r35,"
	.ascii	" %r34;\n\tmax.f32 \t%r37, %r36, 0f3F800000;\n\tmov.b32 \t%r3"
	.ascii	"8, 0f3F800000;\n\tmul.rn.f32 \t%r39, %r37, %r38;\n\tmov.b32 "
	.ascii	"\t%r40, 0f00000000;\n\tmul.rn.f32 \t%r41, %r40, %r39;\n\tadd"
	.ascii	".rn.f32 \t%r42, %r34, %r41;\n\tmov.b32 \t%r43, 0f3F000000;\n"
	.ascii	"\tmul.rn.f32 \t%r44, %r43, %r39;\n\tmul.rn.f32 \t%r45, %r44,"
	.ascii	" %r38;\n\tadd.rn.f32 \t%r46, %r42, %r45;\n\tsetp.ge.f32 \t%p"
	.ascii	"15, %r46, 0fBF800000;\n\tsetp.le.f32 \t%p16, %r46, 0f4000000"
	.ascii	"0;\n\tand.pred \t%p17, %p15, %p16;\n\tld.shared.b8 \t%rs2, ["
	.ascii	"%rd15+352];\n\tand.b16 \t%rs3, %rs2, 1;\n\tsetp.ne.b16 \t%p1"
	.ascii	"8, %rs3, 0;\n\tand.pred \t%p19, %p18, %p17;\n\tmin.f32 \t%r4"
	.ascii	"7, %r46, 0f3F800000;\n\tmax.f32 \t%r48, %r47, 0f00000000;\n\t"
	.ascii	"cvt.rmi.f32.f32 \t%r49, %r48;\n\tcvt.rzi.s32.f32 \t%r50, %r4"
	.ascii	"9;\n\tsetp.gt.s32 \t%p20, %r50, 0;\n\tselp.b32 \t%r51, 1, 0,"
	.ascii	" %p20;\n\tselp.b32 \t%r52, %r51, -1, %p19;\n\tst.shared.b32 "
	.ascii	"\t[%rd15+256], %r52;\n\tnot.b32 \t%r53, %r50;\n\tshr.u32 \t%"
	.ascii	"r54, %r53, 31;\n"
	.ascii	"\tselp.b32 \t%r55, %r54, -1, %p19;\n\tst.shared.b32 \t[%rd15"
	.ascii	"+224], %r55;\n\tsub.f32 \t%r56, %r49, %r48;\n\tadd.f32 \t%r5"
	.ascii	"7, %r56, 0f3F800000;\n\tmul.rn.f32 \t%r58, %r57, %r38;\n\tst"
	.ascii	".shared.b32 \t[%rd15+192], %r58;\n\tsub.f32 \t%r59, %r48, %r"
	.ascii	"49;\n\tmul.rn.f32 \t%r60, %r59, %r38;\n\tst.shared.b32 \t[%r"
	.ascii	"d15], %r60;\n$L__BB0_3:                              // %aft"
	.ascii	"er_bb1\n\tbar.sync \t0;\n\tshl.b64 \t%rd32, %rd33, 4;\n\t@%p"
	.ascii	"1 bra \t$L__BB0_5;\n\tbra.uni \t$L__BB0_4;\n$L__BB0_5:      "
	.ascii	"                        // %then_bb5\n\tld.shared.b32 \t%r61"
	.ascii	", [%rd32+128];\n\tld.shared.b32 \t%r62, [%rd32+96];\n\tsub.f"
	.ascii	"32 \t%r63, %r62, %r61;\n\tmax.f32 \t%r64, %r63, 0f3F800000;\n"
	.ascii	"\tmov.b32 \t%r65, 0f3F800000;\n\tmul.rn.f32 \t%r66, %r64, %r"
	.ascii	"65;\n\tmov.b32 \t%r67, 0f00000000;\n\tmul.rn.f32 \t%r68, %r6"
	.ascii	"7, %r66;\n\tadd.rn.f32 \t%r69, %r61, %r68;\n\tmov.b32 \t%r70"
	.ascii	", 0f3F000000;\n\tmul.rn.f32 \t%r71, %r70, %r66;\n\tmul.rn.f3"
	.ascii	"2 \t%r72, %r71, %r65;\n\tadd.rn.f32 \t%r73, %r69, %r72;\n\ts"
	.ascii	"etp.ge.f32 \t%p22, %r73, 0fBF800000;\n\tsetp.le.f32 \t%p23, "
	.ascii	"%r73, 0f40000000;\n\tand.pred \t%p24, %p22, %p23;\n\tld.shar"
	.ascii	"ed.b8 \t%rs4, [%rd32+352];\n\tand.b16 \t%rs5, %rs4, 1;\n\tse"
	.ascii	"tp.ne.b16 \t%p25, %rs5, 0;\n\tand.pred \t%p26, %p25, %p24;\n"
	.ascii	"\tmin.f32 \t%r74, %r73, 0f3F800000;\n\tmax.f32 \t%r75, %r74,"
	.ascii	" 0f00000000;\n\tcvt.rmi.f32.f32 \t%r76, %r75;\n\tcvt.rzi.s32"
	.ascii	".f32 \t%r77, %r76;\n\tsetp.gt.s32 \t%p27, %r77, 0;\n\tselp.b"
	.ascii	"32 \t%r78, 1, 0, %p27;\n\tselp.b32 \t%r79, %r78, -1, %p26;\n"
	.ascii	"\tst.shared.b32 \t[%rd32+320], %r79;\n\tnot.b32 \t%r80, %r77"
	.ascii	";\n\tshr.u32 \t%r81, %r80, 31;\n\tselp.b32 \t%r82, %r81, -1,"
	.ascii	" %p26;\n\tst.shared.b32 \t[%rd32+288], %r82;\n\tsub.f32 \t%r"
	.ascii	"83, %r76, %r75;\n\tadd.f32 \t%r84, %r83, 0f3F800000;\n\tmul."
	.ascii	"rn.f32 \t%r85, %r84, %r65;\n\tst.shared.b32 \t[%rd32+32], %r"
	.ascii	"85;\n\tsub.f32 \t%r86, %r75, %r76;\n\tmul.rn.f32 \t%r87, %r8"
	.ascii	"6, %r65;\n\tst.shared.b32 \t[%rd32+64], %r87;\n$L__BB0_4:   "
	.ascii	"                           // %after_bb4\n\tbar.sync \t0;\n\t"
	.ascii	"ld.shared.b32 \t%r88, [%rd32+256];\n\tld.shared.b32 \t%r89, "
	.ascii	"[%rd32+320];\n\tld.shared.b32 \t%r90, [%rd32+160];\n\tld.sha"
	.ascii	"red.b32 \t%r91, [%rd32+224];\n\tsetp.gt.s32 \t%p28, %r91, 0;"
	.ascii	"\n\tselp.b32 \t%r92, 1, 0, %p28;\n\tshl.b32 \t%r93, %r90, 1;"
	.ascii	"\n\tor.b32 \t%r94, %r93"
	.ascii	", %r92;\n\tld.shared.b32 \t%r95, [%rd32+288];\n\tld.shared.b"
	.ascii	"32 \t%r96, [%rd32];\n\tld.shared.b32 \t%r97, [%rd32+64];\n\t"
	.ascii	"ld.shared.b32 \t%r98, [%rd32+32];\n\tsetp.gt.s32 \t%p29, %r8"
	.ascii	"8, 0;\n\tselp.b32 \t%r99, 1, 0, %p29;\n\tor.b32 \t%r100, %r9"
	.ascii	"3, %r99;\n\tld.shared.b32 \t%r101, [%rd32+192];\n\tmin.s32 \t"
	.ascii	"%r102, %r88, %r89;\n\tsetp.lt.s32 \t%p30, %r102, 0;\n\tsetp."
	.ascii	"gt.s32 \t%p31, %r95, 0;\n\tselp.b32 \t%r103, 1, 0, %p31;\n\t"
	.ascii	"shl.b32 \t%r104, %r94, 1;\n\tor.b32 \t%r105, %r104, %r103;\n"
	.ascii	"\tmul.rn.f32 \t%r106, %r96, %r97;\n\tsetp.gt.s32 \t%p32, %r8"
	.ascii	"9, 0;\n\tselp.b32 \t%r107, 1, 0, %p32;\n\tor.b32 \t%r108, %r"
	.ascii	"104, %r107;\n\tmul.rn.f32 \t%r109, %r96, %r98;\n\tshl.b32 \t"
	.ascii	"%r110, %r100, 1;\n\tor.b32 \t%r111, %r110, %r107;\n\tmul.rn."
	.ascii	"f32 \t%r112, %r101, %r98;\n\tor.b32 \t%r113, %r110, %r103;\n"
	.ascii	"\tmul.rn.f32 \t%r114, %r101, %r97;\n\tshl.b32 \t%r115, %r105"
	.ascii	", 1;\n\tadd.s32 \t%r116, %r115, %r2;\n\tmul.wide.s32 \t%rd18"
	.ascii	", %r116, 16;\n\tadd.s64 \t%rd19, %rd2, %rd18;\n\tld.global.n"
	.ascii	"c.v4.b32 \t{%r117, %r118, %r119, %r120}, [%rd19];\n\tshl.b32"
	.ascii	" \t%r121, %r108, 1;\n\tadd.s32 \t%r122, %r121, %r2;\n\tmul.w"
	.ascii	"ide.s32 \t%rd20, %r122, 16;\n\tadd.s64 \t%rd21, %rd2, %rd20;"
	.ascii	"\n\tld.global.nc.v4.b32 \t{%r123, %r124, %r125, %r126}, [%rd"
	.ascii	"21];\n\tshl.b32 \t%r127, %r111, 1;\n\tadd.s32 \t%r128, %r127"
	.ascii	", %r2;\n\tmul.wide.s32 \t%rd22, %r128, 16;\n\tadd.s64 \t%rd2"
	.ascii	"3, %rd2, %rd22;\n\tld.global.nc.v4.b32 \t{%r129, %r130, %r13"
	.ascii	"1, %r132}, [%rd23];\n\tshl.b32 \t%r133, %r113, 1;\n\tadd.s32"
	.ascii	" \t%r134, %r133, %r2;\n\tmul.wide.s32 \t%rd24, %r134, 16;\n\t"
	.ascii	"add.s64 \t%rd25, %rd2, %rd24;\n\tld.global.nc.v4.b32 \t{%r13"
	.ascii	"5, %r136, %r137, %r138}, [%rd25];\n\tmul.f32 \t%r139, %r114,"
	.ascii	" %r135;\n\tfma.rn.f32 \t%r140, %r112, %r129, %r139;\n\tfma.r"
	.ascii	"n.f32 \t%r141, %r109, %r123, %r140;\n\tfma.rn.f32 \t%r142, %"
	.ascii	"r106, %r117, %r141;\n\tselp.f32 \t%r143, 0f00000000, %r142, "
	.ascii	"%p30;\n\tmov.b32 \t%r144, 0f3F800000;\n\tmul.rn.f32 \t%r145,"
	.ascii	" %r144, %r143;\n\tmov.b32 \t%r146, 0f00000000;\n\tadd.rn.f32"
	.ascii	" \t%r147, %r146, %r145;\n\tmul.f32 \t%r148, %r114, %r136;\n\t"
	.ascii	"fma.rn.f32 \t%r149, %r112, %r130, %r148;\n\tfma.rn.f32 \t%r1"
	.ascii	"50, %r109, %r124, %r149;\n\tfma.rn.f32 \t%r151, %r106, %r118"
	.ascii	", %r150;\n\tselp.f32 \t%r152, 0f00000000, %r151, %p30;\n\tmu"
	.ascii	"l.rn.f32 \t%r1"
	.ascii	"53, %r144, %r152;\n\tadd.rn.f32 \t%r154, %r146, %r153;\n\tmu"
	.ascii	"l.f32 \t%r155, %r114, %r137;\n\tfma.rn.f32 \t%r156, %r112, %"
	.ascii	"r131, %r155;\n\tfma.rn.f32 \t%r157, %r109, %r125, %r156;\n\t"
	.ascii	"fma.rn.f32 \t%r158, %r106, %r119, %r157;\n\tselp.f32 \t%r159"
	.ascii	", 0f00000000, %r158, %p30;\n\tmul.rn.f32 \t%r160, %r144, %r1"
	.ascii	"59;\n\tadd.rn.f32 \t%r161, %r146, %r160;\n\tmul.f32 \t%r162,"
	.ascii	" %r114, %r138;\n\tfma.rn.f32 \t%r163, %r112, %r132, %r162;\n"
	.ascii	"\tfma.rn.f32 \t%r164, %r109, %r126, %r163;\n\tfma.rn.f32 \t%"
	.ascii	"r165, %r106, %r120, %r164;\n\tselp.f32 \t%r166, 0f00000000, "
	.ascii	"%r165, %p30;\n\tmul.rn.f32 \t%r167, %r144, %r166;\n\tadd.rn."
	.ascii	"f32 \t%r168, %r146, %r167;\n\tmul.rn.f32 \t%r169, %r144, %r1"
	.ascii	"47;\n\tadd.rn.f32 \t%r170, %r146, %r169;\n\tmul.rn.f32 \t%r1"
	.ascii	"71, %r144, %r154;\n\tadd.rn.f32 \t%r172, %r146, %r171;\n\tmu"
	.ascii	"l.rn.f32 \t%r173, %r144, %r161;\n\tadd.rn.f32 \t%r174, %r146"
	.ascii	", %r173;\n\tmul.rn.f32 \t%r175, %r144, %r168;\n\tadd.rn.f32 "
	.ascii	"\t%r176, %r146, %r175;\n\tmov.b64 \t%rd26, {%r170, %r172};\n"
	.ascii	"\t{ .reg .b32 tmp; mov.b64 {tmp, %r177}, %rd26; }\n\tcvt.u32"
	.ascii	".u64 \t%r178, %rd26;\n\tmov.b64 \t%rd27, {%r174, %r176};\n\t"
	.ascii	"{ .reg .b32 tmp; mov.b64 {tmp, %r179}, %rd27; }\n\tcvt.u32.u"
	.ascii	"64 \t%r180, %rd27;\n\tshl.b32 \t%r181, %r1, 1;\n\tmul.wide.u"
	.ascii	"32 \t%rd28, %r181, 16;\n\tadd.s64 \t%rd29, %rd3, %rd28;\n\tm"
	.ascii	"ul.wide.u32 \t%rd30, %r2, 16;\n\tadd.s64 \t%rd31, %rd29, %rd"
	.ascii	"30;\n\tst.global.v4.b32 \t[%rd31], {%r178, %r177, %r180, %r1"
	.ascii	"79};\n\tret;\n                                        // -- "
	.ascii	"End function\n}\n\t// .globl\tlaunch1                 // -- "
	.ascii	"Begin function launch1\n.visible .entry launch1(\n\t.param ."
	.ascii	"u64 .ptr .align 1 launch1_param_0,\n\t.param .u64 .ptr .alig"
	.ascii	"n 1 launch1_param_1,\n\t.param .u32 launch1_param_2\n)      "
	.ascii	"                                 // @launch1\n{\n\t.reg .pre"
	.ascii	"d \t%p<15>;\n\t.reg .b32 \t%r<28>;\n\t.reg .b64 \t%rd<11>;\n"
	.ascii	"\n// %bb.0:                               // %entry\n\tld.pa"
	.ascii	"ram.b64 \t%rd6, [launch1_param_0];\n\tcvta.to.global.u64 \t%"
	.ascii	"rd1, %rd6;\n\tld.param.b64 \t%rd7, [launch1_param_1];\n\tcvt"
	.ascii	"a.to.global.u64 \t%rd2, %rd7;\n\tld.param.b32 \t%r5, [launch"
	.ascii	"1_param_2];\n\tmov.u32 \t%r1, %tid.x;\n\tsub.s32 \t%r6, %r5,"
	.ascii	" %r1;\n\tadd.s32 \t%r7, %r6, 255;\n\tshr.s32 \t%r3, %r7, "
	.ascii	"8;\n\tsetp.lt.s32 \t%p1, %r3, 1;\n\t@%p1 bra \t$L__BB1_4;\n/"
	.ascii	"/ %bb.1:                               // %\"1_for_status.s1"
	.ascii	".number$x.number$x.preheader\"\n\tmul.wide.u32 \t%rd8, %r1, "
	.ascii	"20;\n\tadd.s64 \t%rd9, %rd8, %rd1;\n\tadd.s64 \t%rd4, %rd9, "
	.ascii	"8;\n\tbra.uni \t$L__BB1_2;\n$L__BB1_3:                      "
	.ascii	"        // %after_bb\n                                      "
	.ascii	"  //   in Loop: Header=BB1_2 Depth=1\n\tadd.s64 \t%rd4, %rd4"
	.ascii	", 5120;\n\tadd.s32 \t%r3, %r3, -1;\n\tsetp.eq.b32 \t%p14, %r"
	.ascii	"3, 0;\n\t@%p14 bra \t$L__BB1_4;\n$L__BB1_2:                 "
	.ascii	"             // %\"1_for_status.s1.number$x.number$x\"\n    "
	.ascii	"                                    // =>This Inner Loop Hea"
	.ascii	"der: Depth=1\n\tld.global.nc.b32 \t%r8, [%rd4+-8];\n\tand.b3"
	.ascii	"2 \t%r9, %r8, 2147483647;\n\tsetp.gt.u32 \t%p2, %r9, 1317011"
	.ascii	"456;\n\tselp.b32 \t%r10, 0, %r8, %p2;\n\tcvt.rzi.s32.f32 \t%"
	.ascii	"r11, %r10;\n\tcvt.rn.f32.s32 \t%r12, %r11;\n\tand.b32 \t%r13"
	.ascii	", %r12, 2147483647;\n\tsetp.ne.b32 \t%p3, %r9, %r13;\n\tsetp"
	.ascii	".ne.b32 \t%p4, %r11, 0;\n\tor.pred \t%p5, %p4, %p3;\n\tld.gl"
	.ascii	"obal.nc.b32 \t%r14, [%rd4];\n\tmov.b32 \t%r15, 0f3F800000;\n"
	.ascii	"\tmul.rn.f32 \t%r16, %r14, %r15;\n\tand.b32 \t%r17, %r16, 21"
	.ascii	"47483647;\n\tsetp.gt.u32 \t%p6, %r17, 1266679808;\n\tor.pred"
	.ascii	" \t%p7, %p6, %p5;\n\tld.global.nc.b32 \t%r18, [%rd4+8];\n\tm"
	.ascii	"ul.rn.f32 \t%r19, %r18, %r15;\n\tand.b32 \t%r20, %r19, 21474"
	.ascii	"83647;\n\tsetp.gt.u32 \t%p8, %r20, 1266679808;\n\tor.pred \t"
	.ascii	"%p9, %p8, %p7;\n\tld.global.nc.b32 \t%r21, [%rd4+-4];\n\tmul"
	.ascii	".rn.f32 \t%r22, %r21, %r15;\n\tand.b32 \t%r23, %r22, 2147483"
	.ascii	"647;\n\tsetp.gt.u32 \t%p10, %r23, 1266679808;\n\tor.pred \t%"
	.ascii	"p11, %p10, %p9;\n\tld.global.nc.b32 \t%r24, [%rd4+4];\n\tmul"
	.ascii	".rn.f32 \t%r25, %r24, %r15;\n\tand.b32 \t%r26, %r25, 2147483"
	.ascii	"647;\n\tsetp.gt.u32 \t%p12, %r26, 1266679808;\n\tor.pred \t%"
	.ascii	"p13, %p12, %p11;\n\t@%p13 bra \t$L__BB1_5;\n\tbra.uni \t$L__"
	.ascii	"BB1_3;\n$L__BB1_5:                              // %then_bb\n"
	.ascii	"                  "
	.string	"                      //   in Loop: Header=BB1_2 Depth=1\n\tst.global.b32 \t[%rd2], 5;\n\tbra.uni \t$L__BB1_3;\n$L__BB1_4:                              // %\"1_end_for_status.s1.number$x.number$x\"\n\tret;\n                                        // -- End function\n}\n"
	.section	.data.rel.ro.local
	.align 16
	.type	sample_poolgen_code1_launches, @object
	.size	sample_poolgen_code1_launches, 16
sample_poolgen_code1_launches:
	.quad	sample_poolgen_code1_launch0
	.quad	0
	.align 32
	.type	sample_poolgen_code1_launch0, @object
	.size	sample_poolgen_code1_launch0, 128
sample_poolgen_code1_launch0:
	.quad	128
	.quad	.LC17
	.quad	1
	.quad	0
	.quad	1
	.quad	1
	.quad	0
	.quad	1
	.quad	1
	.quad	0
	.quad	1
	.long	8
	.long	1
	.long	1
	.long	0
	.long	0
	.zero	4
	.quad	2
	.quad	sample_poolgen_code1_launch0_arguments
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
	.size	sample_poolgen_code1_text, 1834
sample_poolgen_code1_text:
	.ascii	"//\n// Generated by LLVM NVPTX Back-End\n//\n\n.version 7.0\n"
	.ascii	".target sm_80\n.address_size 64\n.extern .shared .align 16 ."
	.ascii	"b8 shared_memory[];\n\n\t// .globl\tlaunch0                 "
	.ascii	"// -- Begin function launch0\n                              "
	.ascii	"          // @launch0\n.visible .entry launch0(\n\t.param .u"
	.ascii	"64 .ptr .align 1 launch0_param_0,\n\t.param .u64 .ptr .align"
	.ascii	" 1 launch0_param_1\n)\n{\n\t.reg .b32 \t%r<40>;\n\t.reg .b64"
	.ascii	" \t%rd<11>;\n\n// %bb.0:                               // %e"
	.ascii	"ntry\n\tld.param.b64 \t%rd1, [launch0_param_0];\n\tcvta.to.g"
	.ascii	"lobal.u64 \t%rd2, %rd1;\n\tld.param.b64 \t%rd3, [launch0_par"
	.ascii	"am_1];\n\tcvta.to.global.u64 \t%rd4, %rd3;\n\tmov.u32 \t%r1,"
	.ascii	" %tid.x;\n\tbfe.u32 \t%r2, %r1, 1, 1;\n\tand.b32 \t%r3, %r1,"
	.ascii	" 1020;\n\tor.b32 \t%r4, %r2, %r3;\n\tshl.b32 \t%r5, %r4, 2;\n"
	.ascii	"\tand.b32 \t%r6, %r1, 1;\n\tor.b32 \t%r7, %r5, %r6;\n\tmul.w"
	.ascii	"ide.u32 \t%rd5, %r7, 16;\n\tadd.s64 \t%rd6, %rd2, %rd5;\n\tl"
	.ascii	"d.global.nc.v4.b32 \t{%r8, %r9, %r10, %r11}, [%rd6+160];\n\t"
	.ascii	"ld.global.nc.v4.b32 \t{%r12, %r13, %r14, %r15}, [%rd6+128];\n"
	.ascii	"\tmax.NaN.f32 \t%r16, %r8, %r12;\n\tld.global.nc.v4.b32 \t{%"
	.ascii	"r17, %r18, %r19, %r20}, [%rd6+32];\n\tld.global.nc.v4.b32 \t"
	.ascii	"{%r21, %r22, %r23, %r24}, [%rd6];\n\tmax.NaN.f32 \t%r25, %r1"
	.ascii	"7, %r21;\n\tmax.NaN.f32 \t%r26, %r16, %r25;\n\tmax.NaN.f32 \t"
	.ascii	"%r27, %r9, %r13;\n\tmax.NaN.f32 \t%r28, %r18, %r22;\n\tmax.N"
	.ascii	"aN.f32 \t%r29, %r27, %r28;\n\tmax.NaN.f32 \t%r30, %r10, %r14"
	.ascii	";\n\tmax.NaN.f32 \t%r31, %r19, %r23;\n\tmax.NaN.f32 \t%r32, "
	.ascii	"%r30, %r31;\n\tmax.NaN.f32 \t%r33, %r11, %r15;\n\tmax.NaN.f3"
	.ascii	"2 \t%r34, %r20, %r24;\n\tmax.NaN.f32 \t%r35, %r33, %r34;\n\t"
	.ascii	"mov.b64 \t%rd7, {%r26, %r29};\n\t{ .reg .b32 tmp; mov.b64 {t"
	.ascii	"mp, %r36}, %rd7; }\n\tcvt.u32.u64 \t%r37, %rd7;\n\tmov.b64 \t"
	.ascii	"%rd8, {%r32, %r35"
	.string	"};\n\t{ .reg .b32 tmp; mov.b64 {tmp, %r38}, %rd8; }\n\tcvt.u32.u64 \t%r39, %rd8;\n\tmul.wide.u32 \t%rd9, %r1, 16;\n\tadd.s64 \t%rd10, %rd4, %rd9;\n\tst.global.v4.b32 \t[%rd10], {%r37, %r36, %r39, %r38};\n\tret;\n                                        // -- End function\n}\n"
	.hidden	sample_poolgen_code2_tasks
	.hidden	sample_poolgen_code0_tasks
	.hidden	sample_poolgen_code2
	.hidden	sample_poolgen_code0
	.section	.note.GNU-stack,"",@progbits
