#include "build/request.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CLOCKS_PER_SLOT = 64,

    OPERAND = 1, /* what getopt returns for a word that is no option */
    OPTION_BLITTER = 256,
    OPTION_COLLISION,
    OPTION_CLOCKS,
    OPTION_VERSION,
};

static const char help[] =
    "Usage: blitsim build [OPTION...] -o OUT FILE... [-- VERILATOR_FLAG...]\n"
    "\n"
    "Verilates your Verilog or SystemVerilog into a device, for the --dut option of the\n"
    "other commands. A unit that you do not name is blitsim's own.\n"
    "\n"
    "  --blitter MODULE       your module with the ports of blt_core\n"
    "  --collision MODULE     your module with the ports of clx_compare\n"
    "  --clocks-per-slot N    clocks in one bus cycle, 1 to 64 (default 1)\n"
    "  -o OUT                 the device file to write\n"
    "  -I DIR, -y DIR         look in DIR for included files and for modules\n"
    "  -D NAME[=VALUE]        define a macro\n"
    "  -f FILE                read more files and Verilator flags from FILE\n"
    "  --help, --version\n";

static bool refuse(const char *problem, const char *word, Text *error)
{
    text_append(error, problem);
    text_append_printable(error, word);
    text_append(error, "\nTry `blitsim build --help`.");
    return false;
}

static bool parse_module(const char *name, const char **module, Text *error)
{
    bool valid = isalpha((unsigned char)name[0]) || name[0] == '_';
    for (const char *at = name; *at != '\0'; at++) {
        valid = valid && (isalnum((unsigned char)*at) || *at == '_');
    }
    *module = name;
    return valid || refuse("this is not the name of a module: ", name, error);
}

static bool parse_clocks(const char *number, unsigned *clocks, Text *error)
{
    char *end = NULL;
    const long value = strtol(number, &end, 10);
    *clocks = (unsigned)value;
    return (*end == '\0' && value >= 1 && value <= MOST_CLOCKS_PER_SLOT) ||
           refuse("--clocks-per-slot takes a number from 1 to 64, not ", number, error);
}

/* `word` is the argument in which the option stands. */
static bool take_option(int option, const char *word, BuildRequest *request, Text *error)
{
    switch (option) {
    case OPERAND: /* +define+ and +incdir+ look like operands */
        words_add(optarg[0] == '+' ? &request->flags : &request->sources, optarg);
        return true;
    case OPTION_BLITTER:
        return parse_module(optarg, &request->module[UNIT_BLITTER], error);
    case OPTION_COLLISION:
        return parse_module(optarg, &request->module[UNIT_COLLISION], error);
    case OPTION_CLOCKS:
        return parse_clocks(optarg, &request->clocks_per_slot, error);
    case 'o':
        request->output = optarg;
        return true;
    case 'I':
    case 'y':
        words_add(&request->folders, optarg);
        return true;
    case 'D':
        words_addf(&request->flags, "-D%s", optarg);
        return true;
    case 'f':
        words_add(&request->file_lists, optarg);
        return true;
    case 'h':
    case OPTION_VERSION:
        fputs(option == 'h' ? help : "blitsim " BLITSIM_VERSION "\n", stdout);
        request->answered = true;
        return true;
    case ':':
        return refuse("a value must follow ", word, error);
    default:
        return refuse("unknown option (those for Verilator go after `--`): ", word, error);
    }
}

bool request_parse(int argc, char **argv, BuildRequest *request, Text *error)
{
    static const struct option options[] = {
        {"blitter", required_argument, NULL, OPTION_BLITTER},
        {"collision", required_argument, NULL, OPTION_COLLISION},
        {"clocks-per-slot", required_argument, NULL, OPTION_CLOCKS},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, OPTION_VERSION},
        {0},
    };
    *request = (BuildRequest){.clocks_per_slot = 1};
    optind = 0;
    int option = 0;
    for (int at = 1; (option = getopt_long(argc, argv, "-:o:I:y:D:f:h", options, NULL)) != -1;
         at = optind) {
        if (!take_option(option, argv[at], request, error)) {
            return false;
        }
        if (request->answered) {
            return true;
        }
    }
    for (int at = optind; at < argc; at++) {
        words_add(&request->flags, argv[at]);
    }
    return (request->output != NULL && request->output[0] != '\0') ||
           refuse("name the device to write with -o OUT", "", error);
}

void request_free(BuildRequest *request)
{
    words_free(&request->sources);
    words_free(&request->folders);
    words_free(&request->file_lists);
    words_free(&request->flags);
}
