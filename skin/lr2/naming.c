#include "skin/lr2/naming.h"

#include <string.h>

enum { LONGEST_NAME = 32 };

// A word comes before any shorter one that it holds.
static const char *const GLOSSARY[][2] = {
    {"プレイ", "play"},
    {"サイド", "side"},
    {"レーン", "lane"},
    {"カバー", "cover"},
    {"ノーツ", "notes"},
    {"ノート", "note"},
    {"ボム", "bomb"},
    {"判定", "judge"},
    {"ジャッジ", "judge"},
    {"ゲージ", "gauge"},
    {"背景", "background"},
    {"フレーム", "frame"},
    {"フォント", "font"},
    {"グラフ", "graph"},
    {"スコア", "score"},
    {"コンボ", "combo"},
    {"キー", "key"},
    {"ビーム", "beam"},
    {"レーザー", "laser"},
    {"皿", "scratch"},
    {"スクラッチ", "scratch"},
    {"ターンテーブル", "turntable"},
    {"エフェクト", "effect"},
    {"ライン", "line"},
    {"サイズ", "size"},
    {"位置", "position"},
    {"左", "left"},
    {"右", "right"},
    {"中央", "centre"},
    {"非表示", "hidden"},
    {"表示", "shown"},
    {"あり", "on"},
    {"なし", "off"},
    {"有り", "on"},
    {"無し", "off"},
    {"通常", "normal"},
    {"色", "colour"},
};

// The language's own words, the scene's pictures, and the plain white one.
static const char *const RESERVED[] = {
    "for",    "in",      "if",  "else",  "component", "true",     "false", "stagefile",
    "banner", "backbmp", "bga", "white", "bga_layer", "bga_miss", NULL,
};

const char *lr2_name_words(Importer *importer, const char *text) {
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autoptr(GString) english = g_string_new(plain);
    for (size_t i = 0; i < G_N_ELEMENTS(GLOSSARY); i++) {
        g_autofree char *word = g_strconcat(" ", GLOSSARY[i][1], " ", NULL);
        g_string_replace(english, GLOSSARY[i][0], word, 0);
    }
    GString *name = g_string_new(NULL);
    for (const char *at = english->str; *at && name->len < LONGEST_NAME; at++) {
        if (g_ascii_isalnum(*at) && name->len > 0 && !g_ascii_isalnum(at[-1]))
            g_string_append_c(name, '_');
        if (g_ascii_isalnum(*at))
            g_string_append_c(name, g_ascii_tolower(*at));
    }
    return importer_take(importer, g_string_free(name, FALSE));
}

static void *key_of(Importer *importer, NameSpace space, const char *name) {
    return (void *)importer_text(importer, "%d %s", (int)space, name);
}

bool lr2_name_is_taken(Importer *importer, NameSpace space, const char *name) {
    return g_hash_table_contains(importer->names, key_of(importer, space, name));
}

const char *lr2_name_claim(Importer *importer, NameSpace space, const char *wanted) {
    const char *name = wanted;
    for (int number = 2; importer_spend(importer, 1); number++) {
        if (g_hash_table_add(importer->names, key_of(importer, space, name)))
            break;
        name = importer_text(importer, "%s%c%d", wanted, space == NAMES_TITLE ? ' ' : '_', number);
    }
    return name;
}

const char *lr2_name_for(Importer *importer, NameSpace space, const char *text, const char *noun) {
    const char *words = lr2_name_words(importer, text);
    if (!*words)
        words = noun;
    else if (g_ascii_isdigit(*words) || g_strv_contains(RESERVED, words))
        words = importer_text(importer, "%s_%s", noun, words);
    return lr2_name_claim(importer, space, words);
}

const char *lr2_name_stem(Importer *importer, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return importer_take(importer, g_strndup(name, dot ? (size_t)(dot - name) : strlen(name)));
}
