// The left of song select, 696 wide: all that is known of the selected row.

$is_folder_selected = folder || custom_folder
$has_chart = mode && !missing

component folder_icon($color) {
    rect {x: -11, y: -9, w: 10, h: 6, radius: 2, color: mix($color, #000, 0.3)}
    rect {x: -11, y: -6, w: 22, h: 15, radius: 3, color: $color}
}
component fact($name, $value) {
    caption($name, $faint)
    text($value) {y: 18, w: 104, h: 20, weight: 600, color: $text}
}

// For a row with no picture: bars of light, different for each title.
component placeholder($w, $h) {
    $seed = width(title, 20)
    $hue = 190 + 110 * noise($seed)
    rect {w: $w, h: $h, color: hsv($hue, 0.6, 0.34), color2: hsv($hue + 50, 0.7, 0.12)}
    for $i in 0..11 {
        rect {x: 10 + $i * ($w - 12) / 12, y: $h, w: ($w - 12) / 12 - 8, h: -$h * (0.15 + 0.55 * noise($seed, $i)),
            color: alpha(hsv($hue, 0.5, 1), 0), color2: alpha(hsv($hue, 0.5, 1), 70)}
    }
    folder_icon(#e4e8f6) <$is_folder_selected> {x: $w / 2, y: $h / 2, scale: 4}
    medal(#ffe9a8) <course, !flown> {x: $w / 2, y: $h / 2 + 4, scale: 3.6}
    ship_icon(#e4e8f6) <course, flown> {x: $w / 2, y: $h / 2, scale: 4}
    text[display](title) <!$is_folder_selected, !course> {x: $w / 2, y: $h / 2 - 14, w: $w - 32, h: 28, ax: center,
        overflow: shrink, color: #ffffffc0}
}
component hero() {
    $x = 336
    panel(696, 232)
    rect {
        x: 8, y: 8, w: 304, h: 216, color: #000, clip: true,
        placeholder(304, 216) <picture_shown < 0.15>
        group <picture_shown> {
            a: (picture_shown) {0: 0, 0.15: 255},
            rect <!stagefile> {w: 304, h: 216, color: #000}
            image[banner](fit: contain) <!stagefile> {w: 304, h: 216}
            image[stagefile](fit: cover) {w: 304, h: 216}
        }
    }
    chances(304) <!flying> {x: 8, y: 186}
    text($is_folder_selected ? "FOLDER" : course ? (flown ? "TOUR" : "COURSE") : stage ? "SHMUP STAGE" : genre) {
        x: $x, y: 22, w: 300, h: 13, weight: 600, overflow: cut, color: $accent}
    text("★") <favourite, song> {x: 676, y: 16, h: 22, ax: right, color: $amber}
    $name = stage ? subtitle : title
    $size = width($name, 36, 700) > 470 ? 25 : 36
    text($name) {x: $x, y: 62 - $size / 2, w: 340, h: $size, weight: bold, overflow: shrink, color: $text}
    text(stage && $has_chart ? title : artist) {x: $x, y: 90, w: 340, h: 17, overflow: shrink, color: #c3cbe0}
    text(stage ? artist : subartist) <$has_chart, !garbling> {x: $x, y: 114, w: 340, h: 13, overflow: cut, color: $faint}
    button(text_encoding) <garbling> {x: $x, y: 110, w: 340, h: 22,
        text(garbling) {y: 4, w: 340, h: 14, overflow: shrink, color: hover ? $text : $amber}}
    text(subtitle) <song> {x: $x + 340, y: 139, w: table_levels ? 200 : 340, h: 14, ax: right, overflow: shrink,
        color: $difficulty_colors[difficulty]}
    text(table_levels) <!stage> {x: $x, y: 138, w: song && subtitle ? 132 : 340, h: 15, weight: bold, overflow: cut, color: $amber}
    rect {x: $x, y: 162, w: 340, h: 1, color: $edge}
    group {
        x: $x, y: 176,
        group <$has_chart> {
            fact("BPM", bpm_varies ? "{min_bpm:.0}–{min(max_bpm, 99999):.0}" : "{min(bpm, 99999):.0}")
            text("Main {min(main_bpm, 99999):.0}") <bpm_varies> {x: 40, w: 72, h: 12, color: $green}
            fact("LENGTH", "{length:time}") <song> {x: 120}
            fact("NOTES", "{total_notes:,}") <song, !flown> {x: 240}
        }
        fact("CHARTS", "{chart_count:,}") <chart_count || missing_count>
        fact("NOT OWNED", "{missing_count:,}") <missing_count> {x: 120}
        text(constraints) <course> {w: 340, h: 14, overflow: wrap, color: $label}
        text("{course_charts.count} songs in a row, with one ship's health.") <course, flown> {y: 10, w: 340, h: 14, overflow: shrink, color: $label}
        text("Not in your library") <missing> {y: 10, w: 340, h: 16, weight: 600, color: $amber}
    }
}
component choice_tab($w) {
    $color = row.stage ? $violet : $difficulty_colors[row.difficulty]
    rect {w: $w, h: 60, radius: 8, color: row.selected ? mix($panel, $color, 0.22) : hover ? #1e2436 : $panel,
        border: row.selected ? 2 : 1, border_color: row.selected ? $color : $edge}
    text(row.name ? row.name : $difficulty_names[row.difficulty]) {x: 10, y: 10, w: $w - 20, h: 11, weight: bold,
        overflow: shrink, color: $color}
    text[display](row.level ? "{row.level}" : "?") <!row.stage, !flying> {x: 10, y: 27, w: 44, h: 24, color: row.selected ? $text : $label}
    rating(row.level, row.estimate, 24) <flying> {x: 28, y: 27}
    group <!row.stage || flying> {
        text(row.stage ? "STAGE" : row.mode) {x: $w - 10, y: 28, w: 40, h: 11, ax: right, color: $label}
        rect {x: $w - 34, y: 44, w: 24, h: 6, radius: 3, color: row.lamp ? $lamp_colors[row.lamp] : #ffffff18}
    }
    ship_icon(row.selected ? $text : $label) <row.stage, !flying> {x: 22, y: 41, scale: 0.9}
    text("SHMUP") <row.stage, !flying> {x: $w - 10, y: 38, w: 46, h: 11, ax: right, color: $label}
}
component record($name, $value, $is_set) {
    caption($name, $faint)
    text($is_set ? $value : "–") {y: 18, w: 96, h: 20, weight: 600, color: $is_set ? $text : $faint}
}
component bests($h) {
    $lacks_chances = song && !has_chances && chance[2] < 100
    panel(344, $h, "YOUR BEST")
    text(lamp_origin) {x: 328, y: 16, w: 220, h: 12, ax: right, color: $label}
    rect {x: 16, y: 42, w: 8, h: 30, radius: 3, color: lamp ? $lamp_colors[lamp] : #ffffff18}
    text[display]($lamp_names[lamp]) {x: 34, y: 46, w: 190, h: 22, color: $lamp_colors[lamp]}
    group <has_best> {
        text[display]($rank_names[best_dj_level]) {x: 328, y: 36, h: 32, ax: right, color: $rank_colors[best_dj_level]}
        $goal = best_dj_level == 7 ? "MAX" : $rank_names[best_dj_level + 1]
        text(to_next_level ? "{best_rate:.2}% · {to_next_level} to {$goal}" : "{best_rate:.2}%") {x: 328, y: 72, h: 12, ax: right, color: $label}
    }
    record("EX SCORE", "{best_ex_score}", has_best) {x: 16, y: 96}
    record("MISS COUNT", "{best_miss_count}", best_miss_count >= 0) {x: 124, y: 96}
    record("MAX COMBO", "{best_max_combo}", best_max_combo >= 0) {x: 232, y: 96}
    text(plays ? "Plays: {plays:,} · last on {last_played}" : last_played) <last_played> {x: 16, y: $h - 26, w: $lacks_chances ? 172 : 312, h: 12, color: $faint}
    text("Chances: too little data") <$lacks_chances> {x: 328, y: $h - 26, w: 134, h: 12, ax: right, color: $faint}
}
component density_panel($h) {
    $judge = judge_rank_very_hard ? "VERY HARD" : judge_rank_hard ? "HARD" : judge_rank_normal ? "NORMAL" : "EASY"
    $top = $has_rankings ? 112 : 40
    panel(344, $h, $has_rankings ? "" : "DENSITY")
    button(rivals) <$has_rankings> {w: 344, h: 108, nearest_rivals()}
    text("Peak {peak_density} notes/s") <!$has_rankings> {x: 328, y: 16, h: 12, ax: right, color: $label}
    graph(density, style: bars) {x: 16, y: $top, w: 312, h: $h - 38 - $top, gap: 1, color: mix($accent, $violet, point.x)}
    graph(scratch_density, style: bars) {x: 16, y: $top, w: 312, h: $h - 38 - $top, gap: 1, color: $red}
    graph(tempo, style: steps) <bpm_varies || has_stops> {x: 16, y: $top, w: 312, h: $h - 38 - $top, thickness: 1.5, color: alpha($green, 170)}
    group <song> {
        y: $h - 26,
        text(total ? "Judge {$judge} · Total {total:.0}" : "Judge {$judge}") {x: 16, w: 180, h: 12, color: $faint}
        text((has_long_notes ? " LN" : "") + (has_mines ? " MINES" : "") + (has_random ? " #RANDOM" : "")) {
            x: 328, w: 128, h: 12, ax: right, weight: bold, color: $amber}
    }
}
component lamp_tally() {
    $w = rival_tallies.count ? 376 : 664
    panel(696, 236, "LAMPS")
    wins_and_losses() <rival_tallies.count> {x: 416, y: 16}
    rect {x: 16, y: 44, w: $w, h: 24, color: #ffffff10}
    $before = 0
    for $lamp in [9, 8, 7, 6, 5, 4, 3, 2, 1, 0] {
        $count = lamp_count[$lamp]
        if $lamp { rect {x: 16 + $w * $before / chart_count, y: 44, w: $w * $count / chart_count, h: 24, color: $lamp_colors[$lamp]} }
        group {
            x: 16 + ($w / 2 + 12) * floor($index / 5), y: 88 + 28 * ($index % 5), a: $count ? 255 : 90,
            rect {w: 8, h: 16, radius: 3, color: $lamp_colors[$lamp]}
            text($lamp_names[$lamp]) {x: 18, y: 1, h: 14, weight: 600, color: $label}
            text("{$count:,}") {x: $w / 2 - 12, y: 0, h: 16, ax: right, weight: bold, color: $text}
        }
        $before = $before + $count
    }
}
component course_details() {
    $step = 704 / clamp(course_charts.count, 1, 6)
    list(course_charts, rows: 6) {
        w: $step - 8, h: 60, dx: $step,
        panel($step - 8, 60)
        text(row.subtitle ? "{row.title} {row.subtitle}" : row.title) {x: 10, y: 10, w: $step - 28, h: 14, weight: 600, overflow: shrink, color: row.missing ? $faint : $text}
        text[display](row.level ? "{row.level}" : "?") <!row.missing, !flown> {x: 10, y: 32, h: 20, color: $difficulty_colors[row.difficulty]}
        rating(row.level, row.estimate, 20) <!row.missing, flown> {x: 26, y: 32}
        text("Not owned") <row.missing> {x: 10, y: 37, w: $step - 52, h: 12, color: $amber}
        text("{row.index + 1}") {x: $step - 18, y: 37, h: 12, ax: right, weight: bold, color: $faint}
    }
    stage_bests(168) <flown> {y: 68}
    stage_ladder(168) <flown> {x: 352, y: 68}
    bests(168) <!flown> {y: 68}
    group <!flown> {
        x: 352, y: 68,
        panel(344, 168, "TROPHIES")
        list(trophies, rows: 3) {x: 16, y: 36, w: 312, h: 42, trophy_row(312)}
        text("This course has none.") <!trophies.count> {x: 16, y: 48, w: 312, h: 14, color: $faint}
    }
}
component links() {
    panel(696, 236)
    for $name, $value in [["SONG", link], ["CHART", chart_link], ["COMMENT", comment]] {
        caption($name, $faint) {x: 16, y: 18 + 56 * $index}
        text($value ? $value : "–") {x: 16, y: 38 + 56 * $index, w: 664, h: 15, overflow: cut, color: $index < 2 && $value ? $accent : $label}
    }
    text(can_download ? "It has a direct link, so the game can fetch and install it." : "Download it, and drop the file on this window.") {x: 16, y: 202, w: 664, h: 14, color: $text}
}
component start_button($w) {
    $color = $is_folder_selected || missing ? $accent : flown ? $violet : $green
    $cap = max(28, width(confirm_key, 13, 700) + 16)
    rect {w: $w, h: 52, radius: 12, color: hover ? mix($color, #fff, 0.3) : mix($color, #fff, 0.08), color2: mix($color, #000, 0.14)}
    text[display](confirm_label) {x: 20, y: 14, w: $w - 48 - $cap, h: 26, color: $background}
    rect {x: $w - 16 - $cap, y: 13, w: $cap, h: 26, radius: 6, color: #00000038}
    text(confirm_key) {x: $w - 16 - $cap / 2, y: 19.5, h: 13, ax: center, weight: bold, color: $background}
}
component details() {
    $warning = unavailable ? "This song's folder cannot be reached. Is its drive plugged in?"
        : stage && !$has_chart ? "This stage's song is not in your library."
        : course && !confirm_label ? "Some charts of this course are not in your library." : standing
    group <songs.count> {
        hero()
        group <song || stage> {
            $step = 704 / clamp(choices.count, 4, 7)
            list(choices, rows: 7) {y: 240, w: $step - 8, h: 60, dx: $step, choice_tab($step - 8)}
            bests(168) <!flown> {y: 308}
            stage_bests(168) <flown> {y: 308}
            stage_ladder(168) <flown, $has_chart> {x: 352, y: 308}
            density_panel(168) <!flown> {x: 352, y: 308}
        }
        lamp_tally() <chart_count> {y: 240}
        tonight_details() <tonight> {y: 240}
        course_details() <course> {y: 240}
        tours_details() <tours> {y: 240}
        links() <missing> {y: 240}
        button(confirm) <confirm_label> {y: 484, w: 224, h: 52, start_button(224)}
        button(panel1) <song || stage || (course && confirm_label)> {
            x: 240, y: 484, w: 456, h: 52,
            text(flown || fixed_speed ? options : "{options} · Green number: {green_number}") {y: $warning ? 8 : 19, w: 456, h: 14,
                color: hover ? $text : $label}
        }
        text($warning) {x: course ? 0 : 240, y: course ? 503 : 514, w: 456, h: 14, color: $amber}
        list(actions, rows: 6) {y: 550, w: 114, h: 24, dx: 117, control(110)}
    }
}
