#include "number.h"

#include <stddef.h>
#include <string.h>

static int is_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static const char *skip_digits(const char *at, const char *end) {
    while (is_digit(at, end)) at++;
    return at;
}

static const char *skip_sign(const char *at, const char *end, int *is_negative) {
    /* The hyphen, the Unicode minus, and the en dash that word processors put for it. */
    static const char *const minuses[] = {"-", "\xE2\x88\x92", "\xE2\x80\x93"};
    *is_negative = 0;
    for (size_t i = 0; i < sizeof minuses / sizeof *minuses; i++) {
        size_t length = strlen(minuses[i]);
        if ((size_t)(end - at) >= length && memcmp(at, minuses[i], length) == 0) {
            *is_negative = 1;
            return at + length;
        }
    }
    return at < end && *at == '+' ? at + 1 : at;
}

int number_begins(const char *start, const char *end) {
    int is_negative;
    const char *at = skip_sign(start, end, &is_negative);
    return is_digit(at < end && *at == '.' ? at + 1 : at, end);
}

/* Reads all from `at` to `end` as nothing or an exponent. */
static int parse_exponent(const char *at, const char *end, int64_t *exponent) {
    /* Far more than any text has digits, so stopping here changes no outcome. */
    const int64_t ample = INT64_MAX / 100;
    int is_negative;
    *exponent = 0;
    if (at == end) return 1;
    if (*at != 'e' && *at != 'E') return 0;
    at = skip_sign(at + 1, end, &is_negative);
    if (at == end || skip_digits(at, end) != end) return 0;
    for (; at < end && *exponent < ample; at++) *exponent = *exponent * 10 + (*at - '0');
    if (is_negative) *exponent = -*exponent;
    return 1;
}

static int append_digit(uint64_t *magnitude, unsigned digit, uint64_t most) {
    if (*magnitude > (most - digit) / 10) return 0;
    *magnitude = *magnitude * 10 + digit;
    return 1;
}

/* Works on the digits, as a double would round anything past 2^53. */
number_kind number_parse(const char *start, const char *end, int64_t *value) {
    int is_negative;
    int64_t exponent;
    const char *digits = skip_sign(start, end, &is_negative);
    const char *point = skip_digits(digits, end);
    const char *digits_end = point < end && *point == '.' ? skip_digits(point + 1, end) : point;
    if (!number_begins(start, end) || !parse_exponent(digits_end, end, &exponent))
        return NUMBER_NOT_ONE;

    const uint64_t most = (uint64_t)INT64_MAX + (is_negative ? 1 : 0);
    uint64_t magnitude = 0;
    int64_t whole_digits = (point - digits) + exponent;
    for (const char *at = digits; at < digits_end; at++) {
        if (at == point) continue;
        if (whole_digits-- > 0) {
            if (!append_digit(&magnitude, (unsigned)(*at - '0'), most)) return NUMBER_OUT_OF_RANGE;
        } else if (*at != '0') {
            return NUMBER_FRACTION;
        }
    }
    for (; whole_digits > 0 && magnitude != 0; whole_digits--)
        if (!append_digit(&magnitude, 0, most)) return NUMBER_OUT_OF_RANGE;
    *value = is_negative && magnitude != 0 ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return NUMBER_OK;
}
