beatfall_module(db
    PUBLIC database.h foreign_songs.h library.h scores.h scores/backups.h scores/forget.h scores/imports.h
           scores/practice.h scores/records.h scores/rivals.h scores/summaries.h scores/transfer.h scores/views.h
           scores/rival_summaries.h scores/share.h scores/stage_summaries.h scores/tours.h
           tachi_queue.h
    USES base platform PACKAGES sqlite3 jansson gio-2.0 zlib)
