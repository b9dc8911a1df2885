/* Plays the operations of one case. */
#include "player.h"
#include "util/noise.h"

typedef struct {
    Workspace *workspace;
    const Record *record;
    Verdict *verdict;
    const uint8_t *next;
    uint16_t pointers[2][POINTER_WORDS]; /* of the planes and the sprites, for each frame */

    /* Of the next observation. */
    bool shows;
    uint32_t doubt, line;
} Play;

/* Words that wrap to address 0 at the end of the case's RAM, whatever the machine has. */
typedef struct {
    uint32_t address, count;
} Block;

/* The blitter and the display use this memory too, so each access must be made as written. */
typedef struct {
    volatile uint16_t *word, *end;
} Span;

/* `bytes` has no alignment, which a 68000 needs for a word. */
static uint16_t read_word(const uint8_t **bytes)
{
    const uint8_t high = *(*bytes)++;
    return (uint16_t)(high << 8 | *(*bytes)++);
}

static uint32_t read_long(const uint8_t **bytes)
{
    const uint32_t high = read_word(bytes);
    return high << 16 | read_word(bytes);
}

static uint32_t read_number(const uint8_t **bytes)
{
    uint32_t number = 0;
    uint8_t byte = 0;
    do {
        byte = *(*bytes)++;
        number = number << 7 | (byte & 0x7f);
    } while (byte & 0x80);
    return number;
}

static const char *read_string(const uint8_t **bytes)
{
    const char *string = (const char *)*bytes;
    while (*(*bytes)++ != 0) {
    }
    return string;
}

static Block read_block(const uint8_t **bytes)
{
    const uint32_t address = 2 * read_number(bytes);
    return (Block){address, read_number(bytes)};
}

/* Takes up to `limit` words that do not wrap off the front of the block. */
static Span take_span(const Play *play, Block *block, uint32_t limit)
{
    const uint32_t ram_bytes =
        play->record->flags & 1 << BLITREF_OCS ? MIN_CHIP_BYTES : MAX_CHIP_BYTES;
    const uint32_t room = (ram_bytes - block->address) / 2, count = limit < room ? limit : room;
    const Span span = {at_address(block->address), at_address(block->address + 2 * count)};
    block->address = (block->address + 2 * count) & (ram_bytes - 1);
    block->count -= count;
    return span;
}

Record record_read(const uint8_t *bytes)
{
    Record record;
    const uint32_t length = read_number(&bytes);
    record.end = bytes + length;
    record.flags = *bytes++;
    record.slots = read_number(&bytes);
    record.workspace_slot = read_number(&bytes);
    record.name = read_string(&bytes);
    record.line = read_number(&bytes);
    record.operations = bytes;
    return record;
}

static void poke(Play *play)
{
    for (Block block = read_block(&play->next); block.count > 0;) {
        for (Span span = take_span(play, &block, block.count); span.word != span.end;) {
            *span.word++ = read_word(&play->next);
        }
    }
}

static void fill(Play *play)
{
    Block block = read_block(&play->next);
    for (const uint16_t value = (uint16_t)read_number(&play->next); block.count > 0;) {
        for (Span span = take_span(play, &block, block.count); span.word != span.end;) {
            *span.word++ = value;
        }
    }
}

/* Most of the player's time goes here, so the usual single draw has a loop of its own. */
static void noise(Play *play)
{
    Block block = read_block(&play->next);
    uint32_t state = read_long(&play->next);
    for (const uint32_t draws = read_number(&play->next); block.count > 0;) {
        Span span = take_span(play, &block, block.count);
        while (draws == 1 && span.word != span.end) {
            *span.word++ = noise_draw(&state);
        }
        while (span.word != span.end) {
            *span.word++ = noise_word(&state, draws);
        }
    }
}

static void write_register(Play *play, unsigned reg, uint16_t value)
{
    const unsigned plane_word = (reg - BLITREF_BPLPTH(1)) / 2;
    const unsigned sprite_word = (reg - BLITREF_SPRPTH(0)) / 2;
    if (plane_word < POINTER_WORDS) {
        play->pointers[0][plane_word] = value;
    } else if (sprite_word < POINTER_WORDS) {
        play->pointers[1][sprite_word] = value;
    } else {
        custom_write(reg, value);
    }
}

static void take_display(Play *play)
{
    play->workspace->strip_is_on = false;
    display_reset(&play->workspace->progress.machine);
    for (unsigned i = 0; i < POINTER_WORDS; i++) {
        play->pointers[0][i] = play->pointers[1][i] = 0;
    }
}

static void show_frame(Play *play)
{
    for (unsigned i = 0; i < POINTER_WORDS; i++) {
        custom_write(BLITREF_BPLPTH(1) + 2 * i, play->pointers[0][i]);
        custom_write(BLITREF_SPRPTH(0) + 2 * i, play->pointers[1][i]);
    }
    display_frame(read_word(&play->next));
}

/* Returns the text for the difference, or NULL if the case has had one as bad. */
static Text *worsen(Verdict *verdict, Result result)
{
    if (result <= verdict->result) {
        return NULL;
    }
    verdict->result = result;
    verdict->difference.length = 0;
    return &verdict->difference;
}

/* As in a scenario: "line 12: expect crc $010000 1024 ". */
static void add_subject(Text *text, const Play *play, Operation operation, Block block)
{
    static const char names[][8] = {"BZERO ", "BBUSY ", "INTREQ ", "CLXDAT ", "mem ", "crc "};
    if (play->line != 0) {
        text_add(text, "line ");
        text_add_count(text, play->line, ": ");
    }
    text_add(text, play->shows ? "expect " : "");
    text_add(text, names[operation - OP_BZERO]);
    if (operation >= OP_MEM) {
        text_add_hex(text, block.address, 6);
        text_add(text, " ");
    }
    if (operation == OP_CRC) {
        text_add_count(text, block.count, " ");
    }
}

static void add_value(Text *text, Operation operation, uint32_t value)
{
    if (operation < OP_CLXDAT) {
        text_add_decimal(text, value);
    } else {
        text_add_hex(text, value, operation == OP_CRC ? 8 : 4);
    }
}

static void compare(Play *play, Operation operation, Block block, uint32_t actual)
{
    const uint32_t expected = operation == OP_CRC      ? read_long(&play->next)
                              : operation >= OP_CLXDAT ? read_word(&play->next)
                                                       : read_number(&play->next);
    const uint32_t wrong = actual ^ expected;
    if (wrong == 0) {
        worsen(play->verdict, RESULT_PASSED);
        return;
    }
    Text *text = worsen(play->verdict, wrong & ~play->doubt ? RESULT_FAILED : RESULT_UNSETTLED);
    if (text != NULL) {
        add_subject(text, play, operation, block);
        text_add(text, "expected ");
        add_value(text, operation, expected);
        text_add(text, ", actual ");
        add_value(text, operation, actual);
    }
}

static uint32_t crc_of(const Play *play, Block block)
{
    uint32_t crc = UINT32_MAX;
    while (block.count > 0) {
        for (Span span = take_span(play, &block, block.count); span.word != span.end;) {
            const uint16_t value = *span.word++;
            crc = directory.crc_table[(uint8_t)(crc ^ value >> 8)] ^ crc >> 8;
            crc = directory.crc_table[(uint8_t)(crc ^ value)] ^ crc >> 8;
        }
    }
    return ~crc;
}

static uint32_t sample(const Play *play, Operation operation, Block *block)
{
    switch (operation) {
    case OP_BZERO:
        return (custom_read(BLITREF_DMACONR) & BLITREF_BZERO) != 0;
    case OP_BBUSY:
        return (custom_read(BLITREF_DMACONR) & BLITREF_BBUSY) != 0;
    case OP_INTREQ:
        return (custom_read(INTREQR) & BLITREF_INTREQ_BLIT) != 0;
    case OP_CLXDAT:
        return custom_read(BLITREF_CLXDAT);
    case OP_MEM:
        return *take_span(play, block, 1).word;
    default:
        return crc_of(play, *block);
    }
}

static void observe(Play *play, Operation operation)
{
    Text *text = &play->workspace->text;
    play->line = play->record->line + read_number(&play->next);
    Block block = operation >= OP_MEM ? read_block(&play->next) : (Block){0, 0};
    if (play->shows) {
        text_add(text, "# ");
        add_subject(text, play, operation, block);
        play->verdict->shown = 0;
    }
    for (uint32_t left = operation == OP_MEM ? block.count : 1; left > 0; left--) {
        const Block sampled = block;
        const uint32_t actual = sample(play, operation, &block);
        if (play->shows) {
            play->verdict->shown = play->verdict->shown << 16 | actual;
            add_value(text, operation, actual);
            text_add(text, left > 1 ? " " : "\n");
            serial_send(text);
        } else {
            compare(play, operation, sampled, actual);
        }
    }
    play->shows = false;
    play->doubt = 0;
}

static void match_answer(Play *play)
{
    const uint32_t value = read_number(&play->next);
    const char *meaning = read_string(&play->next);
    if (value == play->verdict->shown) {
        play->verdict->meaning = meaning;
    }
}

static bool await_blit(Play *play)
{
    const Result if_hung = play->doubt != 0 ? RESULT_UNSETTLED : RESULT_FAILED;
    play->doubt = 0;
    if (blitter_wait(read_number(&play->next))) {
        return true;
    }
    Text *text = worsen(play->verdict, if_hung);
    if (text != NULL) {
        text_add(text, "BBUSY expected 0, actual 1: the blit does not end");
    }
    play->verdict->meaning = "the blit does not end";
    return false;
}

/* Returns whether the case goes on. */
static bool step(Play *play)
{
    const unsigned operation = *play->next++;
    switch (operation) {
    case OP_END:
        return false;
    case OP_FILL:
        fill(play);
        break;
    case OP_POKE:
        poke(play);
        break;
    case OP_NOISE:
        noise(play);
        break;
    case OP_WAIT:
        return await_blit(play);
    case OP_FRAME:
        show_frame(play);
        break;
    case OP_RESET:
        blitter_reset();
        break;
    case OP_DISPLAY:
        take_display(play);
        break;
    case OP_DISCARD:
        custom_read(BLITREF_CLXDAT);
        break;
    case OP_ANSWER:
        match_answer(play);
        break;
    case OP_SHOW:
        play->shows = true;
        break;
    case OP_DOUBT:
        play->doubt = read_number(&play->next);
        break;
    default:
        if (operation < OP_FIRST_WRITE) {
            observe(play, operation);
        } else {
            write_register(play, 2 * operation, read_word(&play->next));
        }
        break;
    }
    return true;
}

void play_case(Workspace *workspace, const Record *record, Verdict *verdict)
{
    Play play = {workspace, record, verdict, record->operations, {{0}}, false, 0, 0};
    while (step(&play)) {
    }
    /* This also stops a blit that would otherwise run on into the next workspace. */
    blitter_reset();
}
