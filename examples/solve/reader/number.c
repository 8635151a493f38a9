#include "number.h"

#include <stdlib.h>

static int is_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static const char *skip_digits(const char *at, const char *end) {
    while (is_digit(at, end)) at++;
    return at;
}

static const char *skip_sign(span text) {
    return text.start + (text.start < text.end && (*text.start == '+' || *text.start == '-'));
}

int number_begins(span text) {
    const char *at = skip_sign(text);
    return is_digit(at < text.end && *at == '.' ? at + 1 : at, text.end);
}

/* Reads all from `at` to `end` as nothing or an exponent. */
static int parse_exponent(const char *at, const char *end, int64_t *exponent) {
    /* Far more than any text has digits, so stopping here changes no outcome. */
    const int64_t ample = INT64_MAX / 100;
    if (at == end) return 1;
    if ((*at != 'e' && *at != 'E') || !number_begins((span){at + 1, end})) return 0;
    char *stop;
    int64_t value = strtoll(at + 1, &stop, 10);
    *exponent = value > ample ? ample : value < -ample ? -ample : value;
    return stop == end;
}

static int append_digit(uint64_t *magnitude, unsigned digit, uint64_t most) {
    if (*magnitude > (most - digit) / 10) return 0;
    *magnitude = *magnitude * 10 + digit;
    return 1;
}

/* Works on the digits, as a double would round anything past 2^53. */
number_kind number_parse(span text, int64_t *value) {
    enum { ALWAYS_FITS = 18 };
    int is_negative = *text.start == '-';
    int64_t exponent = 0, plain = 0;
    const char *end = text.end, *digits = skip_sign(text), *point = digits;
    for (; is_digit(point, end) && point - digits < ALWAYS_FITS; point++)
        plain = plain * 10 + (*point - '0');
    if (point == end && point > digits) return *value = is_negative ? -plain : plain, NUMBER_OK;
    point = skip_digits(point, end);
    const char *digits_end = point < end && *point == '.' ? skip_digits(point + 1, end) : point;
    if (!number_begins(text) || !parse_exponent(digits_end, end, &exponent)) return NUMBER_NOT_ONE;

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
