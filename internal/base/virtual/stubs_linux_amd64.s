#include "go_asm.h"
#include "textflag.h"

// These stubs are never run here, but copied into other programs. So they take C's arguments, in DI and SI, use no
// stack, and refer to no address but their marks. Each is shorter than stubBytes.

// TAKE_READING leaves the time in AX, or goes to the label if the turn has no reading left.
#define TAKE_READING(label) \
	MOVQ	$const_clockWordMark, R8; \
	MOVQ	(R8), AX; \
	TESTB	$const_readingMask, AX; \
	JZ	label; \
	ADDQ	$((const_readingTakes<<const_readingBits)-1), AX; \
	MOVQ	AX, (R8); \
	SHRQ	$const_readingBits, AX

// SPLIT divides AX by a number, and leaves the rest in DX.
#define SPLIT(by) \
	XORL	DX, DX; \
	MOVL	$by, CX; \
	DIVQ	CX

TEXT clockGettime<>(SB), NOSPLIT|NOFRAME, $0
	CMPL	DI, $32
	JCC	trap
	TAKE_READING(trap)
	MOVL	$const_unixClocks, CX
	BTL	DI, CX
	JCC	give
	MOVQ	$const_unixOffsetMark, CX
	ADDQ	CX, AX
give:
	SPLIT(1000000000)
	MOVQ	AX, (SI)
	MOVQ	DX, 8(SI)
	XORL	AX, AX
	RET
trap:
	MOVL	$228, AX // SYS_clock_gettime
	SYSCALL
	RET

TEXT gettimeofday<>(SB), NOSPLIT|NOFRAME, $0
	TESTQ	DI, DI
	JZ	trap
	TESTQ	SI, SI
	JNZ	trap
	TAKE_READING(trap)
	MOVQ	$const_unixOffsetMark, CX
	ADDQ	CX, AX
	SPLIT(1000)
	SPLIT(1000000)
	MOVQ	AX, (DI)
	MOVQ	DX, 8(DI)
	XORL	AX, AX
	RET
trap:
	MOVL	$96, AX // SYS_gettimeofday
	SYSCALL
	RET

TEXT time<>(SB), NOSPLIT|NOFRAME, $0
	MOVL	$201, AX // SYS_time
	SYSCALL
	RET

// On this error, a program makes the system call.
TEXT getrandom<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ	$-38, AX // ENOSYS
	RET

TEXT ·stubAddresses(SB), NOSPLIT, $0-32
	LEAQ	clockGettime<>(SB), AX
	MOVQ	AX, clockGettime+0(FP)
	LEAQ	gettimeofday<>(SB), AX
	MOVQ	AX, gettimeofday+8(FP)
	LEAQ	time<>(SB), AX
	MOVQ	AX, time+16(FP)
	LEAQ	getrandom<>(SB), AX
	MOVQ	AX, getrandom+24(FP)
	RET
