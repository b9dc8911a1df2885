/* The encoding of instructions. None is shortened, so a program has the sizes and the timing that
 * its author wrote. */
#include "amiga/devpac/pass.h"

enum {
    MAX_WORDS = 5,
    MOVEC_FROM_CONTROL = 0x4e7a,
};

/* Where an operand goes. */
typedef enum {
    NOWHERE,
    EA,          /* bits 5-0, and its extension words */
    DESTINATION, /* of MOVE: bits 11-6, and its extension words */
    LOW,         /* its register in bits 2-0, and any displacement */
    HIGH,        /* its register in bits 11-9 */
    EXTENSION,   /* immediate data of the instruction's size */
    BYTE_DATA,
    WORD_DATA,
    COUNT,  /* 1 to 8, in bits 11-9 */
    QUICK,  /* of MOVEQ */
    VECTOR, /* of TRAP */
    MASK,   /* of MOVEM */
    TARGET, /* of a branch */
} Field;

/* The sizes that an instruction takes, and their bits. With no size it is a word. */
typedef enum {
    UNSIZED, /* its operands decide */
    BWL,
    MOVE_BWL,
    WL_IN_6,
    WL_IN_8,
    W,
    BRANCH,
} Sizes;

/* Sets of modes, beside those of the interpreter. */
enum {
    DN = 1 << MODE_DN,
    AN = 1 << MODE_AN,
    UP = 1 << MODE_POSTINCREMENT,
    DOWN = 1 << MODE_PREDECREMENT,
    DISPLACED = 1 << MODE_DISPLACED | 1 << MODE_INDIRECT,
    IMM = 1 << MODE_IMMEDIATE,
    LABEL = 1 << MODE_ABSOLUTE_LONG,
    LIST = DN | AN | 1 << MODE_LIST,
    SR = 1 << MODE_SR,
    CCR = 1 << MODE_CCR,
    USP = 1 << MODE_USP,
};

/* Instructions whose opcodes are `step` apart. */
typedef struct {
    const char *names;
    uint16_t opcode, step;
    Sizes sizes;
    struct {
        unsigned modes; /* 0 if there is no such operand */
        Field field;
    } operands[2];
} Form;

static const char bare[] = "reset nop - rte - rts trapv rtr ";
static const char logic[] = "or and - - - eor ";
static const char bit_operations[] = "btst bchg bclr bset ";
static const char right_shifts[] = "asr lsr roxr ror ", left_shifts[] = "asl lsl roxl rol ";

/* The first that fits is taken. */
static const Form forms[] = {
    {"move ", 0x0000, 0, MOVE_BWL, {{ANY_EA, EA}, {ALTERABLE, DESTINATION}}},
    {"movea ", 0x0000, 0, MOVE_BWL, {{ANY_EA, EA}, {AN, DESTINATION}}},
    {"move ", 0x40c0, 0, W, {{SR, NOWHERE}, {DATA_ALTERABLE, EA}}},
    {"move ", 0x44c0, 0, UNSIZED, {{DATA, EA}, {CCR, NOWHERE}}},
    {"move ", 0x46c0, 0, W, {{DATA, EA}, {SR, NOWHERE}}},
    {"move ", 0x4e60, 0, UNSIZED, {{AN, LOW}, {USP, NOWHERE}}},
    {"move movea ", 0x4e68, 0, UNSIZED, {{USP, NOWHERE}, {AN, LOW}}},
    {"moveq ", 0x7000, 0, UNSIZED, {{IMM, QUICK}, {DN, HIGH}}},
    {"movem ", 0x4880, 0, WL_IN_6, {{LIST, MASK}, {(CONTROL & ALTERABLE) | DOWN, EA}}},
    {"movem ", 0x4c80, 0, WL_IN_6, {{CONTROL | UP, EA}, {LIST, MASK}}},
    {"movep ", 0x0108, 0, WL_IN_6, {{DISPLACED, LOW}, {DN, HIGH}}},
    {"movep ", 0x0188, 0, WL_IN_6, {{DN, HIGH}, {DISPLACED, LOW}}},
    {"lea ", 0x41c0, 0, UNSIZED, {{CONTROL, EA}, {AN, HIGH}}},
    {"pea ", 0x4840, 0, UNSIZED, {{CONTROL, EA}}},
    {"exg ", 0xc140, 0, UNSIZED, {{DN, HIGH}, {DN, LOW}}},
    {"exg ", 0xc148, 0, UNSIZED, {{AN, HIGH}, {AN, LOW}}},
    {"exg ", 0xc188, 0, UNSIZED, {{DN, HIGH}, {AN, LOW}}},
    {"exg ", 0xc188, 0, UNSIZED, {{AN, LOW}, {DN, HIGH}}},
    {"swap ", 0x4840, 0, UNSIZED, {{DN, LOW}}},
    {"ext ", 0x4880, 0, WL_IN_6, {{DN, LOW}}},

    {logic, 0x003c, 0x200, UNSIZED, {{IMM, BYTE_DATA}, {CCR, NOWHERE}}},
    {logic, 0x007c, 0x200, W, {{IMM, WORD_DATA}, {SR, NOWHERE}}},
    {"or and sub add - eor cmp ", 0x0000, 0x200, BWL, {{IMM, EXTENSION}, {DATA_ALTERABLE, EA}}},
    {"or - - - and ", 0x8000, 0x1000, BWL, {{DATA, EA}, {DN, HIGH}}},
    {"sub - cmp - add ", 0x9000, 0x1000, BWL, {{ANY_EA, EA}, {DN, HIGH}}},
    {"sub - cmp - add ", 0x90c0, 0x1000, WL_IN_8, {{ANY_EA, EA}, {AN, HIGH}}},
    {"suba - cmpa - adda ", 0x90c0, 0x1000, WL_IN_8, {{ANY_EA, EA}, {AN, HIGH}}},
    {"or sub - - and add ", 0x8100, 0x1000, BWL, {{DN, HIGH}, {MEMORY_ALTERABLE, EA}}},
    {"eor ", 0xb100, 0, BWL, {{DN, HIGH}, {DATA_ALTERABLE, EA}}},
    {"cmp cmpm ", 0xb108, 0, BWL, {{UP, LOW}, {UP, HIGH}}},
    {"addq subq ", 0x5000, 0x100, BWL, {{IMM, COUNT}, {ALTERABLE, EA}}},
    {"subx addx ", 0x9100, 0x4000, BWL, {{DN, LOW}, {DN, HIGH}}},
    {"subx addx ", 0x9108, 0x4000, BWL, {{DOWN, LOW}, {DOWN, HIGH}}},
    {"sbcd abcd ", 0x8100, 0x4000, UNSIZED, {{DN, LOW}, {DN, HIGH}}},
    {"sbcd abcd ", 0x8108, 0x4000, UNSIZED, {{DOWN, LOW}, {DOWN, HIGH}}},
    {"negx clr neg not - tst ", 0x4000, 0x200, BWL, {{DATA_ALTERABLE, EA}}},
    {"nbcd tas ", 0x4800, 0x2c0, UNSIZED, {{DATA_ALTERABLE, EA}}},
    {"divu divs ", 0x80c0, 0x100, W, {{DATA, EA}, {DN, HIGH}}},
    {"mulu muls ", 0xc0c0, 0x100, W, {{DATA, EA}, {DN, HIGH}}},
    {"chk ", 0x4180, 0, W, {{DATA, EA}, {DN, HIGH}}},

    {right_shifts, 0xe000, 8, BWL, {{IMM, COUNT}, {DN, LOW}}},
    {left_shifts, 0xe100, 8, BWL, {{IMM, COUNT}, {DN, LOW}}},
    {right_shifts, 0xe020, 8, BWL, {{DN, HIGH}, {DN, LOW}}},
    {left_shifts, 0xe120, 8, BWL, {{DN, HIGH}, {DN, LOW}}},
    {right_shifts, 0xe200, 8, BWL, {{DN, LOW}}}, /* with no count, by 1 */
    {left_shifts, 0xe300, 8, BWL, {{DN, LOW}}},
    {right_shifts, 0xe0c0, 0x200, W, {{MEMORY_ALTERABLE, EA}}},
    {left_shifts, 0xe1c0, 0x200, W, {{MEMORY_ALTERABLE, EA}}},
    {bit_operations, 0x0100, 0x40, UNSIZED, {{DN, HIGH}, {DATA_ALTERABLE, EA}}},
    {bit_operations, 0x0800, 0x40, UNSIZED, {{IMM, BYTE_DATA}, {DATA_ALTERABLE, EA}}},
    {"btst ", 0x0100, 0, UNSIZED, {{DN, HIGH}, {DATA, EA}}},
    {"btst ", 0x0800, 0, UNSIZED, {{IMM, BYTE_DATA}, {DATA & ~IMM, EA}}},

    {"bra bsr bhi bls bcc bcs bne beq bvc bvs bpl bmi bge blt bgt ble ",
     0x6000,
     0x100,
     BRANCH,
     {{LABEL, TARGET}}},
    {"dbt dbf dbhi dbls dbcc dbcs dbne dbeq dbvc dbvs dbpl dbmi dbge dblt dbgt dble ",
     0x50c8,
     0x100,
     UNSIZED,
     {{DN, LOW}, {LABEL, TARGET}}},
    {"st sf shi sls scc scs sne seq svc svs spl smi sge slt sgt sle ",
     0x50c0,
     0x100,
     UNSIZED,
     {{DATA_ALTERABLE, EA}}},
    {"jsr jmp ", 0x4e80, 0x40, UNSIZED, {{CONTROL, EA}}},
    {"link ", 0x4e50, 0, UNSIZED, {{AN, LOW}, {IMM, WORD_DATA}}},
    {"unlk ", 0x4e58, 0, UNSIZED, {{AN, LOW}}},
    {"trap ", 0x4e40, 0, UNSIZED, {{IMM, VECTOR}}},
    {"stop ", 0x4e72, 0, UNSIZED, {{IMM, WORD_DATA}}},
    {bare, 0x4e70, 1, UNSIZED, {{0}}},
    {"illegal ", 0x4afc, 0, UNSIZED, {{0}}},
};

/* AsmOne lets the operands choose between ADD, ADDA and ADDI, whichever of ADD and ADDI is written.
 */
static const char *plain_name(const char *name)
{
    static const char *const plain[] = {"or",  "and", "sub", "add", "eor",  "cmp", "dbf",
                                        "bcc", "bcs", "scc", "scs", "dbcc", "dbcs"};
    const int index =
        word_index(name, "ori andi subi addi eori cmpi dbra bhs blo shs slo dbhs dblo ");
    return index >= 0 ? plain[index] : name;
}

bool is_mnemonic(const char *name)
{
    name = plain_name(name);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (word_index(name, forms[i].names) >= 0) {
            return true;
        }
    }
    return same_word(name, "movec");
}

typedef struct {
    Pass *pass;
    unsigned bytes; /* of immediate data */
    bool is_short_branch;
    unsigned words[MAX_WORDS], count;
} Encoder;

static void add_word(Encoder *encoder, uint32_t word)
{
    encoder->words[encoder->count++] = word & UINT16_MAX;
}

static void add_data(Encoder *encoder, Value value, unsigned bytes)
{
    const uint32_t data = require_fit(encoder->pass, value, bytes);
    if (bytes == M68K_LONG) {
        add_word(encoder, data >> 16);
    }
    add_word(encoder, bytes == M68K_BYTE ? data & UINT8_MAX : data);
}

static uint32_t within(const Encoder *encoder, const char *what, int32_t number, int32_t lowest,
                       int32_t highest)
{
    if (number < lowest || number > highest) {
        pass_fail(encoder->pass, "%s is %d, and must be from %d to %d", what, number, lowest,
                  highest);
    }
    return (uint32_t)number;
}

/* From the next word to an address, as a signed number no larger than `reach`. */
static uint32_t distance_to(const Encoder *encoder, Value target, int32_t reach)
{
    const uint32_t from = next_address(encoder->pass) + M68K_WORD * encoder->count;
    return within(encoder, "the label is out of reach: its distance",
                  (int32_t)((uint32_t)target.number - from), -reach - 1, reach);
}

static void add_displacement(Encoder *encoder, const Argument *argument)
{
    const bool indexed = argument->mode == MODE_INDEXED || argument->mode == MODE_PC_INDEXED;
    const int32_t reach = indexed ? INT8_MAX : INT16_MAX;
    const Value value = argument->value;
    /* Before (pc) a plain number is the displacement itself, unless `org` has made it an address.
     */
    const bool is_address = value.labels != 0 || (encoder->pass->has_org && value.number != 0);
    const uint32_t displacement =
        argument->mode >= MODE_PC_DISPLACED && is_address
            ? distance_to(encoder, value, reach)
            : within(encoder, "the displacement", value.number, -reach - 1, reach);
    add_word(encoder, indexed ? argument->index | (displacement & UINT8_MAX) : displacement);
}

/* Adds the extension words, and returns the mode and the register as bits 5-0 have them. */
static unsigned add_effective_address(Encoder *encoder, const Argument *argument)
{
    const Value value = argument->value;
    if (argument->mode == MODE_IMMEDIATE) {
        add_data(encoder, value, encoder->bytes);
    } else if (argument->mode == MODE_ABSOLUTE_LONG) {
        add_data(encoder, value, M68K_LONG);
    } else if (argument->mode == MODE_ABSOLUTE_WORD) {
        add_word(encoder, within(encoder, "the short address", value.number, INT16_MIN, INT16_MAX));
    } else if (argument->mode >= MODE_DISPLACED) {
        add_displacement(encoder, argument);
    }
    return argument->mode < MODE_ABSOLUTE_WORD ? argument->mode << 3 | argument->reg
                                               : 070 + argument->mode - MODE_ABSOLUTE_WORD;
}

static unsigned add_target(Encoder *encoder, Value target)
{
    const uint32_t distance =
        distance_to(encoder, target, encoder->is_short_branch ? INT8_MAX : INT16_MAX);
    if (distance % 2) {
        pass_fail(encoder->pass, "the label is at an odd address: put `even` before it");
    }
    if (!encoder->is_short_branch) {
        add_word(encoder, distance);
        return 0;
    }
    if (distance == 0) {
        pass_fail(encoder->pass, "a short branch cannot go to the very next instruction");
    }
    return distance & UINT8_MAX;
}

/* Adds any words, and returns the operand's bits of the opcode. */
static unsigned add_operand(Encoder *encoder, Field field, const Argument *argument)
{
    const Value value = argument->value;
    switch (field) {
    case EA:
        return add_effective_address(encoder, argument);
    case DESTINATION: {
        const unsigned bits = add_effective_address(encoder, argument);
        return (bits & 7) << 9 | (bits & 070) << 3;
    }
    case LOW:
        if (DISPLACED >> argument->mode & 1) {
            add_displacement(encoder, argument);
        }
        return argument->reg;
    case HIGH:
        return argument->reg << 9;
    case EXTENSION:
    case BYTE_DATA:
    case WORD_DATA:
        add_data(encoder, value,
                 field == EXTENSION   ? encoder->bytes
                 : field == BYTE_DATA ? M68K_BYTE
                                      : M68K_WORD);
        return 0;
    case COUNT:
        return within(encoder, "the count", value.number, 1, 8) % 8 << 9;
    case QUICK:
        return within(encoder, "moveq's value", value.number, INT8_MIN, UINT8_MAX) & UINT8_MAX;
    case VECTOR:
        return within(encoder, "the trap's number", value.number, 0, 15) % 16;
    case TARGET:
        return add_target(encoder, value);
    default:
        return 0;
    }
}

/* MOVEM's mask comes before any other word, and is mirrored for -(An). */
static void add_mask(Encoder *encoder, const Argument *list, const Argument *memory)
{
    unsigned mirrored = 0;
    for (unsigned i = 0; i < 16; i++) {
        mirrored = mirrored << 1 | (list->registers >> i & 1);
    }
    add_word(encoder, memory->mode == MODE_PREDECREMENT ? mirrored : list->registers);
}

/* The size's bits of the opcode, or -1 if the instruction lacks that size. */
static int size_bits(Sizes sizes, char size)
{
    static const int bits[][3] = {
        [BWL] = {0x00, 0x40, 0x80}, [MOVE_BWL] = {0x1000, 0x3000, 0x2000},
        [WL_IN_6] = {-1, 0, 0x40},  [WL_IN_8] = {-1, 0, 0x100},
        [W] = {-1, 0, -1},          [BRANCH] = {0, 0, 0}, /* .l is the old name of .w */
    };
    return size == 's' && sizes != BRANCH ? -1 : bits[sizes][size == 'b' ? 0 : size == 'l' ? 2 : 1];
}

static bool fits(const Form *form, char size, const Argument *arguments, unsigned count)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(form->operands); i++) {
        const bool lacks_bytes = size == 'b' && form->sizes != UNSIZED;
        const unsigned modes = form->operands[i].modes & (lacks_bytes ? ~(unsigned)AN : ~0U);
        if (i < count ? !(modes >> arguments[i].mode & 1) : form->operands[i].modes != 0) {
            return false;
        }
    }
    return size_bits(form->sizes, size) >= 0;
}

static void encode(Pass *pass, const Form *form, unsigned opcode, char size,
                   const Argument *arguments)
{
    const char data_size = (char)(form->sizes != UNSIZED   ? size
                                  : form->opcode == 0x0100 ? 'b'
                                                           : 'w');
    Encoder encoder = {
        .pass = pass,
        .bytes = data_size == 'b'   ? M68K_BYTE
                 : data_size == 'l' ? M68K_LONG
                                    : M68K_WORD,
        .is_short_branch = form->sizes == BRANCH && (size == 's' || size == 'b'),
        .count = 1,
    };
    for (unsigned i = 0; i < 2; i++) {
        if (form->operands[i].field == MASK) {
            add_mask(&encoder, &arguments[i], &arguments[1 - i]);
        }
    }
    for (unsigned i = 0; i < 2; i++) {
        opcode |= add_operand(&encoder, form->operands[i].field, &arguments[i]);
    }
    encoder.words[0] = opcode | (unsigned)size_bits(form->sizes, size);
    for (unsigned i = 0; i < encoder.count; i++) {
        emit(pass, encoder.words[i], M68K_WORD, 1);
    }
}

/* Start-up code has MOVEC behind a test for a later processor. A 68000 never reaches it. */
static void assemble_movec(Pass *pass, const Fields *fields)
{
    static const char controls[] = "sfc dfc cacr - usp vbr ";
    const int from = take_word(pass, controls);
    const Argument reg =
        from < 0 || take(pass, ',') ? take_argument(pass) : (Argument){.mode = MODE_SR};
    const int control = from < 0 && take(pass, ',') ? take_word(pass, controls) : from;
    if (control < 0 || reg.mode > MODE_AN) {
        pass_fail(pass, "movec takes a register, and one of sfc, dfc, cacr, usp and vbr");
    }
    require_end(pass, fields);
    emit(pass, MOVEC_FROM_CONTROL + (from < 0), M68K_WORD, 1);
    emit(pass,
         reg.mode << 15 | reg.reg << 12 | ((unsigned)control & 4) << 9 | ((unsigned)control & 3),
         M68K_WORD, 1);
}

void assemble_instruction(Pass *pass, const Fields *fields)
{
    const char *name = plain_name(fields->operation);
    Argument arguments[2] = {0};
    unsigned count = 0;
    if (same_word(name, "movec")) {
        assemble_movec(pass, fields);
        return;
    }
    /* What follows an instruction without operands is a comment. */
    if (word_index(name, bare) < 0 && !same_word(name, "illegal")) {
        do {
            arguments[count++] = take_argument(pass);
        } while (count < G_N_ELEMENTS(arguments) && take(pass, ','));
        require_end(pass, fields);
    }
    for (const Form *form = forms; form < forms + G_N_ELEMENTS(forms); form++) {
        const int index =
            fits(form, fields->size, arguments, count) ? word_index(name, form->names) : -1;
        if (index >= 0) {
            encode(pass, form, form->opcode + form->step * (unsigned)index, fields->size,
                   arguments);
            return;
        }
    }
    pass_fail(pass, "a 68000 has no such instruction: check its size and its operands");
    emit(pass, 0, M68K_WORD, 1);
}
