#include "screens/library_notices.h"

#include "screens/library_setup.h"

#include <glib/gi18n.h>

static void tell_of_scan(App *app, const LibraryNotice *notice) {
    if (notice->added > 0)
        app_notify(
            app, ngettext("%zu chart was added.", "%zu charts were added.", (gulong)notice->added),
            notice->added);
    if (notice->failed > 0)
        app_notify(app,
                   ngettext("%zu file cannot be read; `beatfall scan` says why.",
                            "%zu files cannot be read; `beatfall scan` says why.",
                            (gulong)notice->failed),
                   notice->failed);
}

static void add_song_folder(App *app, Library *library, const LibraryNotice *notice) {
    g_autoptr(GError) error = NULL;
    if (!library_setup_add_folder(app_settings(app), notice->install.destination, &error)) {
        app_warn(app, notice->subject, "%s", error->message);
        return;
    }
    g_autoptr(LibraryConfig) config = library_setup_config(app_settings(app));
    library_rescan(library, config);
    app_notify(app, _("The songs in %s are played where they are."), notice->subject);
}

static void tell_of_install(App *app, Library *library, const LibraryNotice *notice) {
    const InstallResult *install = &notice->install;
    if (install->kind == INSTALL_SONG_FOLDER)
        add_song_folder(app, library, notice);
    else if (install->new_files == 0)
        app_notify(app, _("%s is installed already."), notice->subject);
    else if (install->kind == INSTALL_SKIN)
        app_notify(app, _("%s was installed. Choose it in the settings."), notice->subject);
    else if (install->skins > 0)
        app_notify(app, _("%s was installed. Choose its skin in the settings."), notice->subject);
    else if (install->kind == INSTALL_EXTRA_CHARTS)
        app_notify(app, _("%s was added to its song."), notice->subject);
    else
        app_notify(app, _("%s was installed."), notice->subject);
}

static void tell_of_download(App *app, const LibraryNotice *notice) {
    if (notice->added > 0)
        app_notify(
            app, ngettext("%zu chart was added.", "%zu charts were added.", (gulong)notice->added),
            notice->added);
    if (notice->failed > 1)
        app_notify(app, _("%zu charts could not be downloaded."), notice->failed);
    if (notice->cause)
        app_warn(app, notice->subject, "%s", notice->cause);
}

void library_notice_tell(App *app, Library *library, const LibraryNotice *notice) {
    switch (notice->kind) {
    case LIBRARY_NOTICE_SCANNED:
        tell_of_scan(app, notice);
        break;
    case LIBRARY_NOTICE_INSTALLED:
        tell_of_install(app, library, notice);
        break;
    case LIBRARY_NOTICE_TABLE_ADDED:
        app_notify(app, _("The table %s is ready."), notice->subject);
        break;
    case LIBRARY_NOTICE_TABLE_REMOVED:
        app_notify(app, _("The table %s was removed."), notice->subject);
        break;
    case LIBRARY_NOTICE_DOWNLOADED:
        tell_of_download(app, notice);
        break;
    case LIBRARY_NOTICE_FAILED:
        app_warn(app, notice->subject, "%s", notice->cause);
        break;
    }
}

void library_notices_tell(App *app, Library *library) {
    for (LibraryNotice *notice; (notice = library_next_notice(library));) {
        library_notice_tell(app, library, notice);
        library_notice_free(notice);
    }
}
