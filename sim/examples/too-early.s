; A mistake: BZERO is read while the blit is still running. The only set pixel is in the last row,
; which the blitter has not reached, so the first answer is "no hit".
;
;     blitsim exec sim/examples/too-early.s
;
; D0 has the early answer in bit 0, and the right one in bit 4. Each is 1 for a hit.

ROWS	equ	64

	lea	$dff000,a5
	moveq	#0,d0
	move.l	#$08f00000,BLTCON0(a5)	; A alone, stored nowhere
	move.l	#-1,BLTAFWM(a5)
	move.w	#0,BLTAMOD(a5)
	move.l	#Mask,BLTAPT(a5)
	move.w	#ROWS<<6|1,BLTSIZE(a5)

	btst	#13,DMACONR(a5)		; too early
	bne.s	.wait
	bset	#0,d0

.wait	btst	#14,DMACONR(a5)
	bne.s	.wait
	btst	#13,DMACONR(a5)
	bne.s	.done
	bset	#4,d0
.done	rts

Mask	ds.w	ROWS-1
	dc.w	$0001
