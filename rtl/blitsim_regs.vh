// The custom chips' registers (offsets from $DFF000; the bus carries bits 8-1) and their fields.
// Macros are global, and other people's cores are compiled beside ours: hence the prefix.
`ifndef BLITSIM_REGS_VH
`define BLITSIM_REGS_VH

`define BLITSIM_DMACONR 9'h002
`define BLITSIM_CLXDAT  9'h00E
`define BLITSIM_BLTCON0 9'h040
`define BLITSIM_BLTCON1 9'h042
`define BLITSIM_BLTAFWM 9'h044
`define BLITSIM_BLTALWM 9'h046
`define BLITSIM_BLTCPTH 9'h048
`define BLITSIM_BLTCPTL 9'h04A
`define BLITSIM_BLTBPTH 9'h04C
`define BLITSIM_BLTBPTL 9'h04E
`define BLITSIM_BLTAPTH 9'h050
`define BLITSIM_BLTAPTL 9'h052
`define BLITSIM_BLTDPTH 9'h054
`define BLITSIM_BLTDPTL 9'h056
`define BLITSIM_BLTSIZE 9'h058
`define BLITSIM_BLTCON0L 9'h05A  // ECS
`define BLITSIM_BLTSIZV 9'h05C  // ECS
`define BLITSIM_BLTSIZH 9'h05E  // ECS
`define BLITSIM_BLTCMOD 9'h060
`define BLITSIM_BLTBMOD 9'h062
`define BLITSIM_BLTAMOD 9'h064
`define BLITSIM_BLTDMOD 9'h066
`define BLITSIM_BLTCDAT 9'h070
`define BLITSIM_BLTBDAT 9'h072
`define BLITSIM_BLTADAT 9'h074
`define BLITSIM_DIWSTRT 9'h08E
`define BLITSIM_DIWSTOP 9'h090
`define BLITSIM_DMACON  9'h096
`define BLITSIM_CLXCON  9'h098
`define BLITSIM_BPLCON0 9'h100
`define BLITSIM_BPLCON1 9'h102
`define BLITSIM_CLXCON2 9'h10E  // AGA
`define BLITSIM_BPL1DAT 9'h110  // the other planes follow, 2 apart
`define BLITSIM_SPR0POS 9'h140  // the other sprites follow, 8 apart
`define BLITSIM_SPR0CTL 9'h142
`define BLITSIM_SPR0DATA 9'h144
`define BLITSIM_SPR0DATB 9'h146
`define BLITSIM_DIWHIGH 9'h1E4  // ECS
`define BLITSIM_FMODE   9'h1FC  // AGA

// DMACON
`define BLITSIM_SETCLR   15
`define BLITSIM_DMA_BITS 10:0
`define BLITSIM_DMAEN    9
`define BLITSIM_BLTEN    6

// BLTCON0
`define BLITSIM_ASH     15:12
`define BLITSIM_USEA    11
`define BLITSIM_USEB    10
`define BLITSIM_USEC    9
`define BLITSIM_USED    8
`define BLITSIM_MINTERM 7:0

// BLTCON1. The mode bits have one meaning in area mode and another in line mode.
`define BLITSIM_BSH       15:12
`define BLITSIM_DOFF      7  // ECS
`define BLITSIM_SIGN      6
`define BLITSIM_MODE_BITS 4:0
`define BLITSIM_EFE       4
`define BLITSIM_IFE       3
`define BLITSIM_FCI       2
`define BLITSIM_DESC      1
`define BLITSIM_SUD       4
`define BLITSIM_SUL       3
`define BLITSIM_AUL       2
`define BLITSIM_SING      1
`define BLITSIM_LINE      0

// BLTSIZE, BLTSIZV and BLTSIZH
`define BLITSIM_SIZE_ROWS  15:6
`define BLITSIM_SIZE_WORDS 5:0
`define BLITSIM_SIZV_ROWS  14:0
`define BLITSIM_SIZH_WORDS 10:0

// The blitter's channels, as on mem_chan
`define BLITSIM_CHAN_A 2'd0
`define BLITSIM_CHAN_B 2'd1
`define BLITSIM_CHAN_C 2'd2
`define BLITSIM_CHAN_D 2'd3

// DIWSTRT, DIWSTOP and DIWHIGH
`define BLITSIM_DIW_V  15:8
`define BLITSIM_DIW_H  7:0
`define BLITSIM_RIGHT8 13  // bit 8 of the right edge
`define BLITSIM_LEFT8  5  // and of the left

// CLXCON
`define BLITSIM_ENSP 15:12  // count sprites 7, 5, 3, 1
`define BLITSIM_ENBP 11:6  // enable planes 6-1
`define BLITSIM_MVBP 5:0  // the value to match in planes 6-1

// CLXCON2
`define BLITSIM_ENBP2 7:6  // enable planes 8-7
`define BLITSIM_MVBP2 1:0  // the value to match in planes 8-7

// BPLCON0 and BPLCON1
`define BLITSIM_HIRES 15
`define BLITSIM_BPU   14:12  // the number of planes
`define BLITSIM_DBLPF 10
`define BLITSIM_BPU3  4  // AGA: bit 3 of the number of planes
`define BLITSIM_PF2H  7:4  // scroll of the even planes
`define BLITSIM_PF1H  3:0  // scroll of the odd planes
`define BLITSIM_PF2H_HIGH 15:14  // AGA: bits 5-4 of the scrolls
`define BLITSIM_PF1H_HIGH 11:10

// FMODE
`define BLITSIM_BPL_WORDS 1:0  // in an access of a plane: 1, 2, 2 or 4

// SPRnPOS and SPRnCTL
`define BLITSIM_POS_H 7:0  // bits 8-1 of the horizontal position
`define BLITSIM_CTL_H 0  // bit 0 of it

`endif
