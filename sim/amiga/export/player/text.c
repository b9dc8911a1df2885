/* Lines of text, and the serial port. */
#include "player.h"

enum {
    PAL_CLOCK = 3546895,
    BAUD = 115200,
    BUFFER_EMPTY = 0x2000, /* SERDATR */
    STOP_BIT = 0x0100,
};

static void add_character(Text *text, char character)
{
    if (text->length < sizeof text->characters) {
        text->characters[text->length++] = character;
    }
}

void text_add(Text *text, const char *string)
{
    while (*string != '\0') {
        add_character(text, *string++);
    }
}

void text_add_decimal(Text *text, uint32_t value)
{
    static const uint32_t powers[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                      10000,      1000,      100,      10,      1};
    uint32_t rest = value;
    for (size_t i = 0; i < sizeof powers / sizeof powers[0]; i++) {
        char digit = '0';
        for (; rest >= powers[i]; rest -= powers[i]) {
            digit++;
        }
        if (value >= powers[i] || powers[i] == 1) {
            add_character(text, digit);
        }
    }
}

void text_add_hex(Text *text, uint32_t value, int digits)
{
    add_character(text, '$');
    while (digits-- > 0) {
        add_character(text, "0123456789abcdef"[value >> 4 * digits & 15]);
    }
}

void text_add_count(Text *text, uint32_t count, const char *words)
{
    text_add_decimal(text, count);
    text_add(text, words);
}

void text_add_totals(Text *text, const Progress *progress)
{
    text_add_count(text, progress->counts[RESULT_PASSED], " passed, ");
    text_add_count(text, progress->counts[RESULT_FAILED], " failed");
}

void text_add_title(Text *text, const Machine *machine)
{
    static const char chipsets[][4] = {"OCS", "ECS", "AGA"};
    text_add(text, directory.is_survey ? "blitsim survey" : "blitsim");
    if (directory.parts > 1) {
        text_add(text, " part ");
        text_add_count(text, directory.part, " of ");
        text_add_decimal(text, directory.parts);
    }
    text_add(text, " on ");
    text_add(text, chipsets[machine->chipset]);
    if (machine->chipset != BLITREF_OCS && !machine->has_ecs_denise) {
        text_add(text, " with an OCS Denise");
    }
    text_add(text, machine->is_pal ? ", PAL, " : ", NTSC, ");
    text_add_count(text, machine->chip_bytes >> 10, " KiB of chip RAM");
}

void serial_open(void)
{
    custom_write(SERPER, (PAL_CLOCK + BAUD / 2) / BAUD - 1);
}

static void send_character(char character)
{
    while (!(custom_read(SERDATR) & BUFFER_EMPTY)) {
    }
    custom_write(SERDAT, STOP_BIT | (uint8_t)character);
}

void serial_send(Text *text)
{
    for (uint16_t i = 0; i < text->length; i++) {
        send_character(text->characters[i]);
    }
    text->length = 0;
}

void serial_send_line(Text *text)
{
    serial_send(text);
    send_character('\n');
}
