#include "scenario/number.h"

#include <ctype.h>

enum {
    HEX_DIGITS_IN_WORD = 4,
    BITS_IN_WORD = 16,
};

/* Past every base if it is no digit. */
static int digit_value(char character)
{
    const int lower = tolower((uint8_t)character);
    return isdigit(lower) ? lower - '0' : isalpha(lower) ? lower - 'a' + 10 : INT8_MAX;
}

static int take_base(Span *span)
{
    if (span_take(span, "$") || span_take(span, "0x")) {
        return 16;
    }
    return span_take(span, "%") ? 2 : 10;
}

/* C's integer suffixes change nothing here. */
static bool is_suffix(Span span)
{
    return span.at == span.end || span_is(span, "u") || span_is(span, "l") || span_is(span, "ul");
}

bool number_is_next(Span span)
{
    const char first = span_first(span);
    return first == '$' || first == '%' || isdigit((uint8_t)first);
}

bool number_take(Span *span, Value *value, Text *cause)
{
    const char *start = span->at;
    const int base = take_base(span);
    Span digits = span_take_identifier(span);
    const Span whole = {start, span->at};

    size_t count = 0;
    *value = (Value){0};
    for (; digit_value(span_first(digits)) < base; digits.at++, count++) {
        value->number = value->number * base + digit_value(*digits.at);
        if (value->number > UINT32_MAX) {
            return span_fail(cause, "", whole, " does not fit in 32 bits");
        }
    }
    if (count == 0 || !is_suffix(digits)) {
        return span_fail(cause, "", whole, " is not a %s",
                         base == 16  ? "hex number"
                         : base == 2 ? "binary number"
                                     : "decimal number; hex starts with $ or 0x");
    }
    value->written_long = base != 10 && count > (base == 16 ? HEX_DIGITS_IN_WORD : BITS_IN_WORD);
    return true;
}
