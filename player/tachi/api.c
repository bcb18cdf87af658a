#include "tachi/api.h"

#include "base/error.h"
#include "base/limits.h"
#include "chart/json_text.h"
#include "db/scores/records.h"
#include "net/http.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

enum { READ_SECONDS = 30, LONG_SECONDS = 180, STEP_BYTES = 200 };

static char *describe(const TachiAnswer *answer, const char *key) {
    g_autofree char *words = tachi_text(json_object_get(answer->document, "description"),
                                        LIMIT_TACHI_MESSAGE_LENGTH, key);
    if (answer->status / 100 == 3)
        return g_strdup(_("the server points to another address, which is not followed"));
    if (answer->status / 100 == 2 && (answer->body || !answer->is_tachis))
        return g_strdup(_("the answer is not a Tachi server's"));
    g_autofree char *status =
        g_strdup_printf(_("the server answered with status %d"), answer->status);
    return g_strjoin(": ", status, words, NULL);
}

static TachiAnswer read_answer(const HttpCall *http, const char *key) {
    TachiAnswer answer = {.status = http->status, .retry_after_s = http->retry_after_s};
    if (g_utf8_validate_len(http->body->str, http->body->len, NULL))
        answer.document = json_text_parse(http->body->str, NULL, NULL, NULL);
    const json_t *success = json_object_get(answer.document, "success");
    answer.is_tachis = json_is_boolean(success);
    if (json_is_true(success) && answer.status / 100 == 2)
        answer.body = json_object_get(answer.document, "body");
    answer.problem = describe(&answer, key);
    return answer;
}

TachiAnswer tachi_call(TachiCall call, const char *path_format, ...) {
    g_autoptr(GString) address = g_string_new(call.account->server);
    va_list arguments;
    va_start(arguments, path_format);
    g_string_append_vprintf(address, path_format, arguments);
    va_end(arguments);

    g_autofree char *bearer = g_strconcat("Authorization: Bearer ", call.account->key, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "Accept: application/json");
    if (call.with_key)
        g_strv_builder_add(builder, bearer);
    if (call.posted)
        g_strv_builder_add(builder, "Content-Type: application/json");
    if (call.is_asked_for)
        g_strv_builder_add(builder, "X-User-Intent: true");
    g_auto(GStrv) headers = g_strv_builder_end(builder);

    char *posted =
        call.posted ? json_dumps(call.posted, JSON_COMPACT | JSON_REAL_PRECISION(6)) : NULL;
    g_autoptr(GString) body = g_string_new(NULL);
    HttpCall http = {
        .address = address->str,
        .headers = (const char *const *)headers,
        .posted = posted,
        .most_bytes = call.is_large ? LIMIT_TACHI_BESTS_BYTES : LIMIT_TACHI_ANSWER_BYTES,
        .most_seconds = call.is_large || call.posted ? LONG_SECONDS : READ_SECONDS,
        .cancelled = call.cancelled,
        .body = body,
    };
    g_autoptr(GError) error = NULL;
    bool is_answered = http_call(&http, &error);
    free(posted);
    return is_answered ? read_answer(&http, call.account->key)
                       : (TachiAnswer){.is_cancelled = http.is_cancelled,
                                       .problem = g_strdup(error->message)};
}

void tachi_answer_clear(TachiAnswer *answer) {
    g_clear_pointer(&answer->document, json_decref);
    g_clear_pointer(&answer->problem, g_free);
}

bool tachi_answer_fail(const TachiAnswer *answer, GError **error) {
    return error_set(error, ERROR_FAILED, "%s", answer->problem);
}

bool tachi_fail_malformed(GError **error) {
    return error_set(error, ERROR_BAD_INPUT, _("the answer is not a Tachi server's"));
}

static bool is_shown(gunichar character) {
    GUnicodeType type = g_unichar_type(character);
    return type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT &&
           type != G_UNICODE_LINE_SEPARATOR && type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

char *tachi_text(const json_t *value, size_t most_characters, const char *secret) {
    if (!json_is_string(value))
        return NULL;
    g_autoptr(GString) line = g_string_new(NULL);
    size_t count = 0;
    for (const char *at = json_string_value(value); *at && count < most_characters; count++) {
        gunichar character = g_utf8_get_char(at);
        bool is_secret = secret && strncmp(at, secret, strlen(secret)) == 0;
        if (is_secret)
            g_string_append(line, "…");
        else
            g_string_append_unichar(line, is_shown(character) ? character : ' ');
        at = is_secret ? at + strlen(secret) : g_utf8_next_char(at);
    }
    return *g_strstrip(line->str) ? g_strdup(line->str) : NULL;
}

int tachi_count(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number <= INT32_MAX && number == floor(number) ? (int)number : SCORE_NONE;
}

char *tachi_user_name(const json_t *user, int64_t id) {
    char *name = tachi_text(json_object_get(user, "username"), LIMIT_TACHI_NAME_LENGTH, NULL);
    return name ? name : g_strdup_printf("#%" G_GINT64_FORMAT, id);
}

char *tachi_path_step(const char *text) {
    if (!text || text[strspn(text, ".")] == '\0' || strlen(text) > STEP_BYTES)
        return NULL;
    return g_uri_escape_string(text, NULL, FALSE);
}
