/* One binary: a disk's boot block, and then the player. A ROM begins after the boot block. */
OUTPUT_FORMAT(binary)
ENTRY(rom)

SECTIONS
{
    .text 0 : {
        *(.boot) *(.start) *(.text*) *(.rodata*)
        . = ALIGN(4);
        directory = .;
    }
    .data : { *(.data*) *(.bss*) *(COMMON) }
    /DISCARD/ : { *(*) }
}

ASSERT(directory <= 16K, "image.c leaves 16 KiB for the player")
ASSERT(SIZEOF(.data) == 0, "a ROM has no variables: put them in the workspace")
