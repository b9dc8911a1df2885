/* A minterm byte as a formula in A, B and C. */
#include "analysis/commentary.h"

#include <stdbool.h>

enum {
    INPUTS = 3,
    PRODUCTS = 27,  /* each input is there, negated or absent */
    TERM_COST = 16, /* more than all the letters of any shortest formula */
};

typedef enum {
    FACTOR_PLAIN,
    FACTOR_NEGATED,
    FACTOR_ABSENT,
    FACTOR_KINDS,
} Factor;

typedef struct {
    Factor factors[INPUTS];
    uint8_t truth; /* as a minterm */
    unsigned letters;
} Product;

/* The products are numbered in the order in which a formula lists them. */
static Product product_numbered(unsigned number)
{
    static const uint8_t truth_of_input[INPUTS] = {0xf0, 0xcc, 0xaa};
    Product product = {.truth = UINT8_MAX};
    for (int input = INPUTS - 1; input >= 0; input--, number /= FACTOR_KINDS) {
        const Factor factor = product.factors[input] = number % FACTOR_KINDS;
        if (factor != FACTOR_ABSENT) {
            product.truth &= truth_of_input[input] ^ (factor == FACTOR_NEGATED ? UINT8_MAX : 0);
            product.letters++;
        }
    }
    return product;
}

static bool implies(uint8_t narrow, uint8_t wide)
{
    return (narrow & ~wide) == 0;
}

/* The products that imply the minterm and lie within no other that does. There are at most six. */
static unsigned find_primes(uint8_t minterm, Product primes[PRODUCTS])
{
    Product all[PRODUCTS];
    for (unsigned i = 0; i < PRODUCTS; i++) {
        all[i] = product_numbered(i);
    }
    unsigned count = 0;
    for (unsigned i = 0; i < PRODUCTS; i++) {
        bool prime = implies(all[i].truth, minterm);
        for (unsigned j = 0; prime && j < PRODUCTS; j++) {
            prime =
                j == i || !implies(all[i].truth, all[j].truth) || !implies(all[j].truth, minterm);
        }
        if (prime) {
            primes[count++] = all[i];
        }
    }
    return count;
}

/* The set of primes, with bit n for the nth, that covers the minterm at the least cost. */
static unsigned cheapest_cover(uint8_t minterm, const Product *primes, unsigned count)
{
    unsigned best = 0;
    unsigned least_cost = UINT16_MAX;
    for (unsigned set = 0; set < 1U << count; set++) {
        unsigned truth = 0;
        unsigned cost = 0;
        for (unsigned i = 0; i < count; i++) {
            if ((set >> i & 1) != 0) {
                truth |= primes[i].truth;
                cost += TERM_COST + primes[i].letters;
            }
        }
        if (truth == minterm && cost < least_cost) {
            best = set;
            least_cost = cost;
        }
    }
    return best;
}

static void append_product(GString *text, const Product *product)
{
    for (int input = 0; input < INPUTS; input++) {
        const Factor factor = product->factors[input];
        if (factor != FACTOR_ABSENT) {
            g_string_append_printf(text, "%s%c", factor == FACTOR_NEGATED ? "~" : "", 'A' + input);
        }
    }
}

void append_minterm(GString *text, uint8_t minterm)
{
    if (minterm == 0 || minterm == UINT8_MAX) {
        g_string_append(text, minterm == 0 ? "0" : "1");
        return;
    }
    Product primes[PRODUCTS];
    const unsigned count = find_primes(minterm, primes);
    const unsigned cover = cheapest_cover(minterm, primes, count);
    const char *separator = "";
    for (unsigned i = 0; i < count; i++) {
        if ((cover >> i & 1) != 0) {
            g_string_append(text, separator);
            append_product(text, &primes[i]);
            separator = " + ";
        }
    }
}
