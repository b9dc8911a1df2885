* Just enough of Kickstart to boot a disk under `blitsim exec`. The test supplies disk.bin, the start
* of the disk, and memory.i, in which CHIP and FAST are what AllocMem gives for each kind of RAM.
	include	"memory.i"

	lea	execbase(pc),a0
	move.l	a0,4.w
	lea	request(pc),a1
	jsr	disk+12
	stop	#$2700			it has refused to boot

allocate
	move.l	#CHIP,d0
	btst	#1,d1			MEMF_CHIP
	bne.s	.done
	move.l	#FAST,d0
.done	rts

read	move.l	36(a1),d0		the length, which is 0 for the motor
	beq.s	.done
	lea	disk(pc),a0
	add.l	44(a1),a0
	move.l	40(a1),a1
.copy	move.l	(a0)+,(a1)+
	subq.l	#4,d0
	bne.s	.copy
.done	rts

	bra.w	read			DoIO, at -456
	ds.b	456-198-4
	bra.w	allocate		AllocMem
	ds.b	198-30-4
	jmp	(a5)			Supervisor
	ds.b	30-2
execbase
	ds.b	20
	dc.w	34			the version of Kickstart 1.3
	ds.b	298-22			up to AttnFlags, which show a 68000

request	ds.b	48
disk	incbin	"disk.bin"
