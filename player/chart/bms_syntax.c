#include "chart/bms_syntax.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

// Table entries for runs of characters with rising values.
#define RUN_2(first, value) [first] = (value) + 1, [(first) + 1] = (value) + 2
#define RUN_8(first, value)                                                                \
    RUN_2(first, value), RUN_2((first) + 2, (value) + 2), RUN_2((first) + 4, (value) + 4), \
        RUN_2((first) + 6, (value) + 6)
#define NUMERALS RUN_8('0', 0), RUN_2('8', 8)
#define LETTERS(first, value)                                                                \
    RUN_8(first, value), RUN_8((first) + 8, (value) + 8), RUN_8((first) + 16, (value) + 16), \
        RUN_2((first) + 24, (value) + 24)

const guint8 BMS_DIGITS_36[256] = {NUMERALS, LETTERS('A', 10), LETTERS('a', 10)};
const guint8 BMS_DIGITS_62[256] = {NUMERALS, LETTERS('A', 10), LETTERS('a', 36)};

char *bms_skip_blanks(const char *text) {
    for (;;) {
        if (*text != '\0' && (guchar)*text <= ' ')
            text++;
        else if (*text == BMS_BYTE_ORDER_MARK[0] && g_str_has_prefix(text, BMS_BYTE_ORDER_MARK))
            text += strlen(BMS_BYTE_ORDER_MARK);
        else
            return (char *)text;
    }
}

void bms_command_split(BmsCommand *command, const char *text, int line) {
    size_t length = 0;
    for (; length < BMS_LONGEST_NAME && g_ascii_isalnum(text[length]); length++)
        command->name[length] = bms_upper_case(text[length]);
    command->name[length] = '\0';
    command->name_length = length;
    command->text = text;
    command->line = line;

    const char *value = text + length;
    value += *value == ':';
    command->value = bms_skip_blanks(value);
}

bool bms_parse_number(const char *text, double *number, const char **rest) {
    const char *digits = text + (*text == '+' || *text == '-');
    if (!g_ascii_isdigit(digits[*digits == '.']))
        return false;
    if (digits[0] == '0' && g_ascii_tolower(digits[1]) == 'x') { // strtod would read hex
        *number = 0;
        *rest = digits + 1;
        return true;
    }
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    *rest = end;
    return fabs(*number) <= LIMIT_CHART_NUMBER;
}

BmsIdText bms_id_text(int id, bool base_62) {
    static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    int base = base_62 ? 62 : 36;
    return (BmsIdText){{DIGITS[id / base], DIGITS[id % base], '\0'}};
}
