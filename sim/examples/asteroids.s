; A whole small game. The joystick steers a sprite among rocks that the blitter has drawn. The
; vertical blank's interrupt reads CLXDAT, and D0 counts the frames in which the ship touched one.
;
;     blitsim exec sim/examples/asteroids.s

	include	"exec/exec_lib.i"
	include	"hardware/custom.i"

ROW	equ	40
LINES	equ	256
ROCKS	equ	90
FRAMES	equ	250
LEFT	equ	$80			; of the window, as a sprite counts
TOP	equ	$2c
VECTOR3	equ	$6c

	rsreset
ShipX	rs.w	1
ShipY	rs.w	1
Frames	rs.w	1
Hits	rs.l	1
STATE	rs.b	0

WAITBLIT macro
.busy\@	btst	#DMAB_BLTDONE,dmaconr(a5)
	bne.s	.busy\@
	endm

; POINT address,moves: puts an address into two MOVEs of the copper list.
POINT	macro
	move.l	\1,d0
	move.w	d0,\2+6
	swap	d0
	move.w	d0,\2+2
	endm

	section	game,code

Start	move.l	#ROW*LINES,d0
	move.l	#MEMF_CHIP|MEMF_CLEAR,d1
	CALLEXEC AllocMem
	move.l	d0,a3
	lea	State(pc),a4
	lea	$dff000,a5
	bsr	DrawRocks

	POINT	a3,PlaneMoves
	POINT	#Ship,ShipMoves
	moveq	#7-1,d1
	lea	OtherMoves,a0
.other	move.l	#NoSprite,d0
	move.w	d0,6(a0)
	swap	d0
	move.w	d0,2(a0)
	addq.l	#8,a0
	dbra	d1,.other

	move.l	VECTOR3.w,-(sp)
	move.l	#VerticalBlank,VECTOR3.w
	move.l	#Copper,cop1lc(a5)
	move.w	#$0041,clxcon(a5)	; a set pixel of plane 1 is solid
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_RASTER|DMAF_COPPER|DMAF_SPRITE,dmacon(a5)
	move.w	#INTF_VERTB,intreq(a5)
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a5)
.play	cmp.w	#FRAMES,Frames(a4)
	blo.s	.play
	move.w	#INTF_VERTB,intena(a5)
	move.l	(sp)+,VECTOR3.w
	move.l	Hits(a4),d0
	rts

; Each rock is ORed into the plane, at a place that a simple generator draws.
DrawRocks
	moveq	#ROCKS-1,d7
	moveq	#1,d6
.rock	mulu	#25173,d6
	add.w	#13849,d6
	move.w	d6,d0
	mulu	#LINES-16,d0
	swap	d0
	mulu	#ROW,d0
	moveq	#0,d1
	move.b	d6,d1
	mulu	#(ROW*8-16),d1
	lsr.l	#8,d1			; x
	moveq	#15,d2
	and.w	d1,d2
	ror.w	#4,d2
	or.w	#SRCA|SRCC|DEST|$fa,d2	; A OR C
	lsr.w	#4,d1
	add.w	d1,d1
	add.w	d1,d0
	add.l	a3,d0
	WAITBLIT
	move.w	d2,bltcon0(a5)
	move.w	#0,bltcon1(a5)
	move.l	#$ffff0000,bltafwm(a5)
	move.w	#-2,bltamod(a5)
	move.w	#ROW-4,bltcmod(a5)
	move.w	#ROW-4,bltdmod(a5)
	move.l	#Rock,bltapt(a5)
	move.l	d0,bltcpt(a5)
	move.l	d0,bltdpt(a5)
	move.w	#12<<6|2,bltsize(a5)
	dbra	d7,.rock
	WAITBLIT
	rts

VerticalBlank
	movem.l	d0-d2,-(sp)
	addq.w	#1,Frames(a4)
	move.w	clxdat(a5),d0
	btst	#1,d0			; the odd planes against sprite 0
	beq.s	.steer
	addq.l	#1,Hits(a4)

.steer	move.w	joy1dat(a5),d0
	move.w	d0,d1
	lsr.w	#1,d1
	eor.w	d0,d1
	btst	#1,d0
	beq.s	.left
	addq.w	#1,ShipX(a4)
.left	btst	#9,d0
	beq.s	.down
	subq.w	#1,ShipX(a4)
.down	btst	#0,d1
	beq.s	.up
	addq.w	#1,ShipY(a4)
.up	btst	#8,d1
	beq.s	.place
	subq.w	#1,ShipY(a4)

.place	moveq	#$7f,d0			; the ship wraps round, within 256 x 128 pixels
	and.w	ShipY(a4),d0
	add.w	#TOP+64,d0
	move.b	d0,Ship
	addq.w	#8,d0
	move.b	d0,Ship+2
	moveq	#0,d2
	move.b	ShipX+1(a4),d2
	add.w	#LEFT+24,d2
	lsr.w	#1,d2
	scs	d1
	neg.b	d1
	move.b	d2,Ship+1
	move.b	d1,Ship+3
	move.w	#INTF_VERTB,intreq(a5)
	movem.l	(sp)+,d0-d2
	rte

State	dc.w	100,50
	ds.b	STATE-4

	section	chip,data_c

Copper	dc.w	diwstrt,$2c81,diwstop,$2cc1,ddfstrt,$38,ddfstop,$d0
	dc.w	bplcon0,$1200,bplcon1,0,bplcon2,$24,bpl1mod,0
	dc.w	color00,$002,color01,$a86,color17,$fff,color18,$4af,color19,$fc3
PlaneMoves
	dc.w	bpl1pth,0,bpl1ptl,0
ShipMoves
	dc.w	spr0pth,0,spr0ptl,0
OtherMoves
N	set	1
	rept	7
	dc.w	sprpt+4*N,0,sprpt+4*N+2,0
N	set	N+1
	endr
	dc.w	$8007,$fffe,color00,$013
	dc.w	$d007,$fffe,color00,$124
	dc.w	$ffff,$fffe

Ship	dc.w	0,0
	dc.w	$f000,$0000,$7c00,$0000,$c380,$fc70,$ff0f,$c0f0
	dc.w	$ffff,$c000,$c3f0,$fc00,$7c00,$0000,$f000,$0000
NoSprite
	dc.w	0,0

Rock	dc.w	$03c0,$1ff0,$3ffc,$7ffe,$f7ff,$ffdf,$ffff,$7efe,$7ffe,$3ffc,$0ff0,$0380
