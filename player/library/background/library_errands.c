#include "library/background/library_state.h"
#include "library/install/staging.h"
#include "library/tables/table_store.h"

enum { MOST_WARNINGS_SHOWN = 3 };

typedef void Errand(Library *library, const LibraryConfig *config, const char *subject);

typedef struct {
    Errand *run;
    char *subject;
} Order;

static void run_order(void *owner, void *argument) {
    Library *library = owner;
    g_autofree Order *order = argument;
    g_autoptr(LibraryConfig) config = library_copy_config(library);
    order->run(library, config, order->subject);
    g_free(order->subject);
    library->pending_errands--;
}

static void give_order(Library *library, Errand *run, const char *subject) {
    Order order = {run, g_strdup(subject)};
    library->pending_errands++;
    job_thread_give(library->porter, run_order, g_memdup2(&order, sizeof order));
}

static void install(Library *library, const LibraryConfig *config, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    LibraryNotice notice = {.kind = LIBRARY_NOTICE_INSTALLED};
    g_autoptr(GError) error = NULL;
    g_autoptr(Diagnostics) warnings = diagnostics_new();
    bool succeeded =
        install_run(config, path, &library->is_closing, &notice.install, warnings, &error);
    for (size_t i = 0; i < MIN(diagnostics_count(warnings), MOST_WARNINGS_SHOWN); i++)
        library_post_failure(library, name,
                             &(GError){.message = diagnostics_get(warnings, i)->message});
    if (!succeeded) {
        library_post_failure(library, name, error);
        return;
    }
    notice.subject = g_steal_pointer(&name);
    library_post(library, notice);
    library_rescan(library, NULL);
}

static void add_table(Library *library, const LibraryConfig *config, const char *source) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table = table_store_add(config, source, &library->is_closing, &error);
    if (table == NULL) {
        library_post_failure(library, source, error);
        return;
    }
    library_post(library, (LibraryNotice){.kind = LIBRARY_NOTICE_TABLE_ADDED,
                                          .subject = g_strdup(table->name),
                                          .added = table->entry_count});
    library_mark_stale(library, SOURCE_TABLES);
}

// `subject` is the table's id, a space and its name.
static void remove_table(Library *library, const LibraryConfig *config, const char *subject) {
    g_auto(GStrv) parts = g_strsplit(subject, " ", 2);
    g_autoptr(GError) error = NULL;
    if (!table_store_remove(config, parts[0], &error)) {
        library_post_failure(library, parts[1], error);
        return;
    }
    library_post(library, (LibraryNotice){.kind = LIBRARY_NOTICE_TABLE_REMOVED,
                                          .subject = g_strdup(parts[1])});
    library_mark_stale(library, SOURCE_TABLES);
}

static void remove_abandoned(void *library, void *unused) {
    g_autoptr(LibraryConfig) config = library_copy_config(library);
    staging_remove_abandoned(config);
}

void library_tidy_up(Library *library) {
    job_thread_give(library->porter, remove_abandoned, NULL);
}

void library_install(Library *library, const char *path) {
    give_order(library, install, path);
}

void library_add_table(Library *library, const char *source) {
    give_order(library, add_table, source);
}

void library_remove_table(Library *library, const Table *table) {
    g_autofree char *subject = g_strconcat(table->id, " ", table->name, NULL);
    give_order(library, remove_table, subject);
}
