#include "amiga/taint.h"

#include <string.h>

enum {
    SCC = 0x50c0, /* the opcode */
    SCC_MASK = 0xf0c0,
    SCC_MODE = 0x0038,
};

/* The bus of a copy. */
typedef struct {
    const TaintTracker *tracker;
    Taint *taint;
    uint32_t instruction;
    size_t next; /* access */
    bool has_diverged, writes_otherwise;
} Replay;

void taint_begin_step(TaintTracker *tracker, const M68k *cpu)
{
    tracker->before = *cpu;
    tracker->access_count = 0;
}

void taint_add_access(TaintTracker *tracker, TaintAccess access)
{
    if (tracker->access_count < MAX_STEP_ACCESSES) {
        tracker->accesses[tracker->access_count++] = access;
    }
}

/* Its place in `bytes`, or their count. */
static size_t find_byte(const Taint *taint, uint32_t address)
{
    size_t i = 0;
    while (i < taint->byte_count && taint->bytes[i].address != address) {
        i++;
    }
    return i;
}

static unsigned byte_bits(const Taint *taint, uint32_t address)
{
    const size_t i = find_byte(taint, address);
    return i < taint->byte_count ? taint->bytes[i].bits : 0;
}

static void set_byte_bits(Taint *taint, uint32_t address, uint8_t bits)
{
    const size_t i = find_byte(taint, address);
    if (bits == 0 && i < taint->byte_count) {
        taint->bytes[i] = taint->bytes[--taint->byte_count];
    } else if (bits != 0 && i < MAX_TAINTED_BYTES) {
        taint->bytes[i].address = address;
        taint->bytes[i].bits = bits;
        taint->byte_count += i == taint->byte_count;
    }
}

static bool is_source(const Taint *taint, uint32_t instruction, const TaintAccess *access)
{
    return access->flipped && taint->source.instruction == instruction &&
           taint->source.kind == access->kind;
}

static TaintAccess next_access(Replay *replay, uint32_t address)
{
    const TaintTracker *tracker = replay->tracker;
    replay->has_diverged |=
        replay->next == tracker->access_count || tracker->accesses[replay->next].address != address;
    return replay->has_diverged ? (TaintAccess){0} : tracker->accesses[replay->next++];
}

static uint16_t replay_read(void *context, uint32_t address, M68kSize size)
{
    Replay *replay = context;
    const TaintAccess access = next_access(replay, address);
    unsigned bits = byte_bits(replay->taint, address);
    if (size == M68K_WORD) {
        bits = bits << 8 | byte_bits(replay->taint, address + 1);
    }
    bits |= is_source(replay->taint, replay->instruction, &access) ? access.flipped : 0;
    return (uint16_t)(access.value ^ bits);
}

static void replay_write(void *context, uint32_t address, M68kSize size, uint16_t value)
{
    Replay *replay = context;
    const TaintAccess access = next_access(replay, address);
    replay->writes_otherwise |= size == M68K_BYTE && (uint8_t)(access.value ^ value);
    for (unsigned i = 0; access.in_ram && i < size; i++) {
        set_byte_bits(replay->taint, address + i,
                      (uint8_t)((access.value ^ value) >> 8 * (size - 1 - i)));
    }
}

static bool is_involved(const TaintTracker *tracker, const Taint *taint, uint32_t instruction)
{
    bool involved = taint->in_cpu;
    for (size_t i = 0; i < tracker->access_count && !involved; i++) {
        const TaintAccess *access = &tracker->accesses[i];
        involved = is_source(taint, instruction, access) || byte_bits(taint, access->address) ||
                   byte_bits(taint, access->address + 1);
    }
    return involved;
}

/* Repeats the step on a copy, and returns whether it has tested the bit. */
static bool follow(const TaintTracker *tracker, Taint *taint, const M68k *cpu, unsigned level)
{
    Replay replay = {.tracker = tracker, .taint = taint, .instruction = cpu->instruction};
    M68k copy = tracker->before;
    copy.bus = (M68kBus){replay_read, replay_write, &replay};
    for (size_t i = 0; i < 8; i++) {
        copy.d[i] ^= taint->d[i];
        copy.a[i] ^= taint->a[i];
    }
    m68k_set_sr(&copy, m68k_sr(&copy) ^ taint->sr);
    m68k_step(&copy, level);

    taint->sr = (m68k_sr(&copy) ^ m68k_sr(cpu)) & UINT8_MAX;
    taint->in_cpu = taint->sr;
    for (size_t i = 0; i < 8; i++) {
        taint->d[i] = copy.d[i] ^ cpu->d[i];
        taint->a[i] = copy.a[i] ^ cpu->a[i];
        taint->in_cpu |= taint->d[i] || taint->a[i];
    }
    const bool sets_otherwise =
        (cpu->opcode & SCC_MASK) == SCC &&
        (cpu->opcode & SCC_MODE ? replay.writes_otherwise : (uint8_t)taint->d[cpu->opcode & 7]);
    return replay.has_diverged || copy.z != cpu->z || sets_otherwise;
}

static void forget(TaintTracker *tracker, size_t index)
{
    Taint *taint = &tracker->taints[index];
    memmove(taint, taint + 1, (--tracker->count - index) * sizeof *taint);
}

static void add_source(TaintTracker *tracker, uint32_t instruction, const TaintAccess *access)
{
    for (size_t i = 0; i < tracker->count; i++) {
        if (is_source(&tracker->taints[i], instruction, access)) {
            return;
        }
    }
    if (tracker->count == MAX_TAINTS) {
        forget(tracker, 0);
    }
    tracker->taints[tracker->count++] = (Taint){.source = {instruction, access->kind}};
}

size_t taint_end_step(TaintTracker *tracker, const M68k *cpu, unsigned level,
                      TaintSource tested[MAX_TAINTS])
{
    for (size_t i = 0; i < tracker->access_count; i++) {
        if (tracker->accesses[i].flipped) {
            add_source(tracker, cpu->instruction, &tracker->accesses[i]);
        }
    }
    size_t count = 0;
    for (size_t i = tracker->count; i-- > 0;) {
        Taint *taint = &tracker->taints[i];
        const bool is_tested =
            is_involved(tracker, taint, cpu->instruction) && follow(tracker, taint, cpu, level);
        if (is_tested) {
            tested[count++] = taint->source;
        }
        if (is_tested || (!taint->in_cpu && taint->byte_count == 0)) {
            forget(tracker, i);
        }
    }
    return count;
}

void taint_clear_d0(TaintTracker *tracker)
{
    for (size_t i = 0; i < tracker->count; i++) {
        tracker->taints[i].d[0] = 0;
    }
}
