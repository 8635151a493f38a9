/* A JSON object with one grid in it, at any depth. */
#define _POSIX_C_SOURCE 200809L
#include <string.h>
#include <strings.h>

#include "reader.h"

/* Skips white space, comments and Markdown fences. */
static const char *skip_spaces(const char *at) {
    while (*(at += strspn(at, " \t\n")) == '#' || !strncmp(at, "//", 2) || !strncmp(at, "```", 3))
        at += strcspn(at, "\n");
    return at;
}

static const char *skip_string(const char *at) {
    const char *next = at + 1;
    while (*next && *next != *at) next += *next == '\\' && next[1] ? 2 : 1;
    return next + (*next != '\0');
}

int is_json_object(const char *text) {
    const char *at = skip_spaces(text);
    if (*at == '[') at = skip_spaces(at + 1);
    if (*at != '{') return 0;
    at = skip_spaces(at + 1);
    return (*at == '"' || *at == '\'') && *skip_spaces(skip_string(at)) == ':';
}

int read_json_object(reader *self) {
    const char *start = skip_spaces(self->text), *at = start, *rule = NULL;
    long depth = 0;
    do {
        if (*at == '\0') return report(self, start, "this bracket is never closed");
        if (*at == '[' && *skip_spaces(at + 1) == '[') {
            if (self->out.grid_count > 0)
                return report(self, at, "a second grid in this JSON: keep only the one to solve");
            if (!read_bracketed_grid(self, &at)) return 0;
        } else if (*at == '"' || *at == '\'') {
            int is_rule = !strncasecmp(at + 1, "wall", 4) || !strncasecmp(at + 1, "nodata", 6) ||
                          !strncasecmp(at + 1, "no_data", 7) ||
                          !strncasecmp(at + 1, "max_health", 10);
            const char *after = skip_spaces(skip_string(at));
            if (is_rule && *after == ':') rule = at;
            at = after;
        } else {
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
            at = *at == '[' ? skip_spaces(at + 1) : at + 1;
        }
    } while (depth > 0);
    if (*skip_spaces(at))
        return report(self, skip_spaces(at), "more text after the end of the JSON object");
    if (self->out.grid_count == 0 && strstr(start, "\"tilelayer\""))
        return report(self, start, "this is a Tiled map: " EXPORT_LAYER);
    if (self->out.grid_count == 0)
        return report(self, start, "no grid in this JSON object: write its rows as [[1,2],[3,4]]");
    if (rule) report(self, rule, "note: this key is not applied; use --wall or --max-health");
    return 1;
}
