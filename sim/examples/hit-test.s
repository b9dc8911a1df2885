; A bob against the background, by BZERO. The ball is tried at 48 x 48 places round a solid block,
; and D0 counts those at which it touches.
;
;     blitsim exec sim/examples/hit-test.s

ROW	equ	8			; bytes in a row of the plane
SIDE	equ	48

	lea	$dff000,a5
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_BLITTER,DMACON(a5)
	moveq	#0,d7
	moveq	#SIDE-1,d6
.row	moveq	#SIDE-1,d5
.place	move.w	d5,d0
	move.w	d6,d1
	bsr.s	Touches
	bne.s	.clear
	addq.l	#1,d7
.clear	dbra	d5,.place
	dbra	d6,.row
	move.l	d7,d0
	rts

; Tries the ball at x = D0, y = D1, and sets Z if it touches the plane.
Touches	lea	Plane(pc),a0
	mulu	#ROW,d1
	add.l	d1,a0
	move.w	d0,d1
	lsr.w	#4,d1
	add.w	d1,d1
	add.w	d1,a0			; the word that holds the ball's left edge
	and.w	#15,d0
	ror.w	#4,d0			; and the rest of x is the shift of A
	or.w	#SRCA|SRCC|ABC|ANBC,d0	; A AND C, stored nowhere

	bsr.s	WaitBlit
	move.w	d0,BLTCON0(a5)
	move.w	#0,BLTCON1(a5)
	move.l	#$ffff0000,BLTAFWM(a5)	; the second word only gives the shift room,
	move.w	#-2,BLTAMOD(a5)		; so it is masked, and then stepped back over
	move.w	#ROW-4,BLTCMOD(a5)
	move.l	#Ball,BLTAPT(a5)
	move.l	a0,BLTCPT(a5)
	move.w	#16<<6|2,BLTSIZE(a5)
	bsr.s	WaitBlit		; BZERO is final only when the blit has ended
	btst	#DMAB_BLTNZERO,DMACONR(a5)
	rts

WaitBlit
	tst.w	DMACONR(a5)		; the first Agnus may show BBUSY late
.busy	btst	#DMAB_BLTDONE,DMACONR(a5)
	bne.s	.busy
	rts

Ball	dc.w	$07e0,$1ff8,$3ffc,$7ffe,$7ffe,$ffff,$ffff,$ffff
	dc.w	$ffff,$ffff,$ffff,$7ffe,$7ffe,$3ffc,$1ff8,$07e0

; 64 x 64 pixels, with a block of 8 x 8 at x = 28, y = 28.
Plane	ds.b	28*ROW
	rept	8
	dc.w	$0000,$000f,$f000,$0000
	endr
	ds.b	28*ROW
