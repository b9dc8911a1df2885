/* What C cannot do: the boot block of a disk, the start of a ROM, and moving the stack.
 * All code is position-independent, since a disk's contents go wherever there is room. */
#include "format.h"

#define DMACON 0xdff096
#define INTENA 0xdff09a
#define CIAA_PRA 0xbfe001
#define CIAA_DDRA 0xbfe201
#define ALL_OFF 0x7fff
#define NO_INTERRUPTS 0x2700

/* exec.library and trackdisk.device */
#define SUPERVISOR -30
#define ALLOC_MEM -198
#define DO_IO -456
#define CACHE_CONTROL -648
#define LIB_VERSION 20
#define FIRST_WITH_CACHES 37
#define ATTN_FLAGS 296
#define AFB_68030 2
#define AFB_68040 3 /* or a 68060 */
#define MEMF_CHIP 2
#define MEMF_FAST 4
#define IO_COMMAND 28
#define IO_LENGTH 36
#define IO_DATA 40
#define IO_OFFSET 44
#define CMD_READ 2
#define TD_MOTOR 9

#define MARK "blitsim player" /* by which export knows an image that it may replace */
#define MOVER 0x100 /* among the vectors, so in neither the source nor the target */
#define FIRST_WORKSPACE 0x4000

        .section .boot, "ax"
boot_block:
        .ascii  "DOS\0"
        .long   0, 880                          /* the checksum, and the root block */

/* Kickstart calls this with a request for the drive in A1. */
        bra.s   1f
        .ascii  MARK
1:      movem.l %d2-%d7/%a2-%a6, -(%sp)
        move.l  %a1, %a3
        move.l  4.w, %a6
        move.l  length(%pc), %d7
        move.l  %d7, %d0
        moveq   #MEMF_CHIP, %d1                 /* Kickstart 1.x reads only into chip RAM */
        jsr     ALLOC_MEM(%a6)
        move.l  %d0, %d5
        beq.s   cannot_boot

        move.l  %a3, %a1
        move.w  #CMD_READ, IO_COMMAND(%a1)
        move.l  %d7, IO_LENGTH(%a1)
        move.l  %d5, IO_DATA(%a1)
        move.l  #BOOT_BLOCK_BYTES, IO_OFFSET(%a1)
        jsr     DO_IO(%a6)
        tst.b   %d0
        beq.s   loaded
cannot_boot:
        movem.l (%sp)+, %d2-%d7/%a2-%a6
        moveq   #-1, %d0
        rts

loaded:
        move.l  %a3, %a1
        move.w  #TD_MOTOR, IO_COMMAND(%a1)
        clr.l   IO_LENGTH(%a1)
        jsr     DO_IO(%a6)

        move.l  %d7, %d0                        /* a spare workspace, and then the player */
        add.l   #SLOT_BYTES, %d0
        moveq   #MEMF_FAST, %d1
        jsr     ALLOC_MEM(%a6)
        move.l  %d0, %d6

        cmp.w   #FIRST_WITH_CACHES, LIB_VERSION(%a6)
        bcs.s   1f
        moveq   #0, %d0                         /* code is about to move: caches off */
        moveq   #-1, %d1
        jsr     CACHE_CONTROL(%a6)
1:      lea     take_over(%pc), %a5
        jsr     SUPERVISOR(%a6)

take_over:
        move.w  #NO_INTERRUPTS, %sr
        move.w  #ALL_OFF, INTENA
        move.w  #ALL_OFF, DMACON

/* The MMU goes off: the cases overwrite its tables, and use pages that it guards. */
        moveq   #0, %d0
        btst    #AFB_68040, ATTN_FLAGS + 1(%a6)
        beq.s   1f
        .chip   68040
        movec   %d0, %tc
        bra.s   2f
1:      btst    #AFB_68030, ATTN_FLAGS + 1(%a6)
        beq.s   2f
        move.l  %d0, -(%sp)
        .chip   68030
        pmove   (%sp), %tc
        .chip   68000

2:      lea     mover(%pc), %a0
        lea     MOVER.w, %a1
        moveq   #(mover_end - mover) / 2 - 1, %d0
1:      move.w  (%a0)+, (%a1)+
        dbra    %d0, 1b
        lea     DISK_HOME, %a2
        tst.l   %d6
        beq.s   2f
        move.l  %d6, %a2
        lea     SLOT_BYTES(%a2), %a2
2:      jmp     MOVER.w

/* Moves D7 bytes from D5 to A2, which may overlap, and starts the player there. */
mover:
        move.l  %d5, %a0
        move.l  %a2, %a1
        cmp.l   %a0, %a1
        bhi.s   2f
1:      move.l  (%a0)+, (%a1)+
        subq.l  #4, %d7
        bne.s   1b
        bra.s   4f
2:      add.l   %d7, %a0
        add.l   %d7, %a1
3:      move.l  -(%a0), -(%a1)
        subq.l  #4, %d7
        bne.s   3b
4:      jmp     DISK_ENTRY(%a2)
mover_end:

        .org    BOOT_BLOCK_BYTES - 4
length: .long   0

        .section .start, "ax"
        .globl  rom
rom:    .word   0x1114, 0x4ef9                  /* the mark of a 512 KiB ROM, and JMP */
        .long   ROM_ADDRESS + reset - rom
        .set    DISK_ENTRY, . - rom
        bra.w   begin
        .ascii  MARK

reset:  moveq   #-1, %d0                        /* the other chips leave reset later */
1:      dbra    %d0, 1b
        move.b  #3, CIAA_DDRA
        move.b  #2, CIAA_PRA                    /* the ROM stops hiding chip RAM */
        moveq   #0, %d6

begin:  lea     FIRST_WORKSPACE + SLOT_BYTES, %sp
        move.l  %d6, -(%sp)
        pea     FIRST_WORKSPACE
        bsr     player_start

/* void continue_in(Workspace *workspace, void (*function)(Workspace *)) */
        .globl  continue_in
continue_in:
        movem.l 4(%sp), %a0-%a1
        lea     SLOT_BYTES(%a0), %sp
        move.l  %a0, -(%sp)
        jsr     (%a1)

/* void halt(uint32_t status) */
        .globl  halt
halt:   move.l  4(%sp), %d0
1:      stop    #NO_INTERRUPTS
        bra.s   1b
