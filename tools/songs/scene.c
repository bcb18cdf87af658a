#include "songs/scene.h"

#include <math.h>

static double wave(double turns) {
    return sin(2 * G_PI * turns);
}

static void draw_stars(Drawing *drawing, int count, double bottom, double opacity) {
    for (int i = 0; i < count; i++)
        drawing_circle(drawing, SCENE_WIDTH * scatter(i, 1), bottom * scatter(i, 2),
                       0.5 + 1.1 * pow(scatter(i, 3), 3),
                       paint(0xffffff, opacity * (0.35 + 0.65 * scatter(i, 4))));
}

static void draw_halo(Drawing *drawing, double x, double y, double radius, Paint ring) {
    for (int i = 4; i > 0; i--)
        drawing_circle(drawing, x, y, radius * (1 + 0.2 * i + 0.09 * i * i), ring);
}

// First Light: the sun comes up over the sea, beside a lighthouse.

enum { HORIZON = 312, SUN_X = 320 };

static void draw_lighthouse(Drawing *drawing, unsigned rock, double progress) {
    drawing_fill(drawing, paint(0xfff2c0, 0.2 - 0.36 * progress), "M538 236L0 176V276z");
    drawing_fill(drawing, solid(rock),
                 "M640 480H388L430 446L452 440L470 398L492 384L504 346L520 334H566L590 322L640 330z"
                 "M526 336L531 248H526V243H531V229H528L538 218L548 229H545V243H550V248H545L551 336z"
                 "M551 336V318L564 310L578 318V336z");
    drawing_rect(drawing, 533, 231, 10, 10, solid(0xffe9a8));
}

static void draw_sunrise(Drawing *drawing, double progress) {
    const unsigned zenith = blend3(0x060a24, 0x1d2466, 0x2f7fd0, progress);
    const unsigned middle = blend3(0x141c50, 0x9a4a8e, 0x9cc4e4, progress);
    const unsigned glow = blend3(0x5a3a78, 0xff9d5c, 0xffe3a8, progress);
    const unsigned sun = blend3(0xff7a4a, 0xffd98a, 0xfffbe6, progress);
    const double sun_y = HORIZON + 56 - 150 * progress;
    drawing_gradient(drawing, 0, HORIZON, zenith, middle, glow);
    draw_stars(drawing, 90, 230, 1 - 1.3 * progress);
    draw_halo(drawing, SUN_X, sun_y, 52, paint(sun, 0.07 + 0.05 * progress));
    drawing_circle(drawing, SUN_X, sun_y, 52, solid(sun));
    for (int i = 0; i < 7; i++) {
        const double x = 700 * fmod(scatter(i, 5) + 0.12 * progress, 1) - 30;
        const double width = 90 + 110 * scatter(i, 6);
        const Paint cloud = paint(blend(middle, sun, 0.25 + 0.07 * i), 0.55);
        drawing_pill(drawing, x, 130 + 22 * i, width, 8, cloud);
        drawing_pill(drawing, x + 26, 122 + 22 * i, width / 2, 8, cloud);
    }
    drawing_fill(
        drawing, solid(blend(middle, zenith, 0.5)),
        "M0 312V262L44 240L82 266L120 254L214 312zM420 312L474 290L510 298L570 270L640 292V312z");
    drawing_fill(drawing, solid(blend(zenith, 0x060a24, 0.3)),
                 "M0 312V288L36 278L78 294L104 290L150 312z");
    drawing_gradient(drawing, HORIZON, SCENE_HEIGHT, blend(glow, middle, 0.55),
                     blend(middle, zenith, 0.7), blend(zenith, 0x030514, 0.5));
    for (int i = 0; i < 13; i++)
        drawing_pill(drawing, SUN_X + 24 * (scatter(i, 7) - 0.5), HORIZON + 4 + 5 * i + 0.6 * i * i,
                     (70 + 70 * scatter(i, 8)) * (0.5 + progress), 2 + 0.25 * i,
                     paint(sun, (0.15 + 0.7 * progress) * (1 - i / 15.0)));
    draw_lighthouse(drawing, blend(zenith, 0x030514, 0.75), progress);
}

static void draw_sea_glitter(Drawing *drawing, double phase) {
    for (int i = 0; i < 34; i++) {
        const double depth = scatter(i, 9);
        const double life = fmod(phase + scatter(i, 10), 1);
        drawing_pill(drawing, 20 + 350 * sqrt(scatter(i, 11)) + 12 * life,
                     HORIZON + 8 + 150 * depth * depth, (10 + 34 * depth) * wave(life / 2),
                     1.5 + 1.5 * depth, paint(0xffeed8, 0.5));
    }
    for (int i = 0; i < 5; i++) {
        const double size = 11 - i;
        const double lift = size * (0.25 + 0.45 * wave(2 * phase + scatter(i, 12)));
        const double x = 110 + 30 * i;
        const double y = 168 + 36 * scatter(i, 13) + 2 * wave(phase + 0.2 * i);
        drawing_stroke(drawing, paint(0xfff4ea, 0.85), 1.6, "M%g %gQ%g %g %g %gQ%g %g %g %g",
                       x - size, y - lift, x - size / 2, y - 5, x, y, x + size / 2, y - 5, x + size,
                       y - lift);
    }
}

const Scene SUNRISE_SCENE = {.draw_backdrop = draw_sunrise,
                             .draw_layer = draw_sea_glitter,
                             .cover_progress = 0.5,
                             .title_y = 84,
                             .banner_top = 196};

// Lantern Market: night falls on a street of stalls, and its windows light up.

static void draw_roof(Drawing *drawing, double x, double y, double width, unsigned rgb) {
    drawing_fill(drawing, solid(rgb), "M%g %gq%g 2 %g -20h%gq%g 22 %g 20l-8 9h%gz", x - width / 2,
                 y, 0.2 * width, 0.3 * width, 0.4 * width, 0.1 * width, 0.3 * width, 16 - width);
}

static void draw_town(Drawing *drawing, unsigned wall, double lit) {
    for (int tier = 0; tier < 4; tier++) {
        drawing_rect(drawing, 136 + 4 * tier, 322 - 38 * tier, 56 - 8 * tier, 80, solid(wall));
        drawing_rect(drawing, 159, 333 - 38 * tier, 10, 6, paint(0xffc670, 0.3 + lit));
    }
    for (int tier = 0; tier < 4; tier++)
        draw_roof(drawing, 164, 322 - 38 * tier, 120 - 14 * tier, wall);
    drawing_stroke(drawing, solid(wall), 3, "M164 190V160");
    for (int house = 0; house < 8; house++) {
        const double x = 24 + 86 * house;
        const double y = 330 + 30 * scatter(house, 20);
        drawing_rect(drawing, x - 38, y, 76, 150, solid(wall));
        draw_roof(drawing, x, y, 104, wall);
        for (int pane = 0; pane < 4; pane++)
            drawing_rect(drawing, x - 27 + 15 * pane, y + 16, 9, 14,
                         paint(0xffc670, scatter(4 * house + pane, 21) < 0.2 + lit ? 0.85 : 0.1));
    }
}

static void draw_stalls(Drawing *drawing) {
    static const unsigned AWNINGS[] = {0xd8484a, 0x2a9d96, 0xe8953a, 0xb0488e};
    for (int stall = 0; stall < 4; stall++) {
        const double x = 14 + 158 * stall;
        drawing_rect(drawing, x + 6, 412, 126, 68, solid(0xf6a858));
        drawing_rect(drawing, x + 6, 454, 126, 26, solid(0x6a2c30));
        for (int stripe = 0; stripe < 6; stripe++)
            drawing_fill(drawing, solid(stripe % 2 ? 0xf6dcb8 : AWNINGS[stall]),
                         "M%g 396h20l%g 20a11.5 7 0 0 1 -23 0z", x + 9 + 20 * stripe,
                         3.0 * stripe - 6);
    }
    for (int person = 0; person < 15; person++) {
        const double x = 10 + 43 * person + 24 * scatter(person, 22);
        const double y = 442 + 14 * scatter(person, 23);
        drawing_circle(drawing, x, y, 7, solid(0x140a20));
        drawing_fill(drawing, solid(0x140a20), "M%g 480V%gq0 -13 12 -13t12 13V480z", x - 12,
                     y + 20);
    }
}

static void draw_market(Drawing *drawing, double progress) {
    const unsigned zenith = blend3(0x3a2f74, 0x1a1448, 0x0c0a2c, progress);
    const unsigned glow = blend3(0xff9468, 0xc8487a, 0x7a2c74, progress);
    const double moon_y = 290 - 90 * progress;
    drawing_gradient(drawing, 0, 400, zenith, blend(zenith, glow, 0.4), glow);
    draw_stars(drawing, 70, 260, progress);
    draw_halo(drawing, 450, moon_y, 46, paint(0xffe6c0, 0.05));
    drawing_circle(drawing, 450, moon_y, 46, solid(0xffecc8));
    drawing_circle(drawing, 436, moon_y - 12, 11, solid(0xf4d8b4));
    drawing_circle(drawing, 466, moon_y + 14, 7, solid(0xf4d8b4));
    drawing_fill(drawing, solid(blend(zenith, glow, 0.35)),
                 "M0 400V300Q70 250 180 300T400 296T640 280V400z");
    drawing_rect(drawing, 0, 392, SCENE_WIDTH, 88, solid(0x1c1030));
    draw_town(drawing, 0x1c1030, 0.75 * progress);
    draw_stalls(drawing);
}

static void draw_lantern(Drawing *drawing, unsigned rgb) {
    drawing_stroke(drawing, solid(0x24142c), 1.5, "M0 0V12");
    drawing_circle(drawing, 0, 30, 27, paint(rgb, 0.18));
    drawing_ellipse(drawing, 0, 30, 17, 19, solid(rgb));
    drawing_ellipse(drawing, 0, 30, 11, 18, solid(blend(rgb, 0xfff0b0, 0.35)));
    drawing_ellipse(drawing, 0, 30, 4.5, 17, solid(blend(rgb, 0xfff0b0, 0.75)));
    drawing_fill(drawing, solid(0x24142c), "M-7 9h14v5h-14zM-7 46h14v5h-14z");
    drawing_stroke(drawing, solid(rgb), 2, "M0 52V62");
}

static void draw_lanterns(Drawing *drawing, double phase) {
    static const unsigned PAPERS[] = {0xf0443c, 0xff9a38, 0xf0508c};
    const int count = 9;
    drawing_stroke(drawing, solid(0x24142c), 2, "M0 8Q320 108 640 8");
    for (int i = 0; i < count; i++) {
        const double along = (i + 0.5) / count;
        drawing_add(drawing, "<g transform='translate(%g %g) rotate(%g)'>", SCENE_WIDTH * along,
                    8 + 200 * along * (1 - along), 6 * wave(phase + 0.11 * i));
        draw_lantern(drawing, PAPERS[i % 3]);
        drawing_add(drawing, "</g>");
    }
}

const Scene LANTERN_SCENE = {.draw_backdrop = draw_market,
                             .draw_layer = draw_lanterns,
                             .cover_progress = 0.45,
                             .title_y = 158,
                             .banner_top = 200};

// Perihelion: a comet falls toward a sun that grows to fill the sky.

static void draw_orbit(Drawing *drawing, double progress) {
    const double radius = 26 + 210 * progress * progress;
    const double x = 480 + 90 * progress;
    const double y = 350 + 90 * progress;
    const unsigned fire = blend3(0xffe0a0, 0xffb050, 0xff6a38, progress);
    drawing_gradient(drawing, 0, SCENE_HEIGHT, 0x04040f, blend(0x0c1034, 0x2a0e34, progress),
                     blend(0x181c50, 0x5a1838, progress));
    draw_stars(drawing, 170, SCENE_HEIGHT, 1 - 0.4 * progress);
    for (int i = 1; i <= 3; i++) {
        const double orbit = radius + 95 * i;
        const double angle = 2.5 + 0.55 * i + 0.5 * progress;
        drawing_stroke(drawing, paint(0x9ab0ff, 0.2), 1, "M%g %ga%g %g 0 0 1 %g 0a%g %g 0 0 1 %g 0",
                       x - orbit, y, orbit, orbit, 2 * orbit, orbit, orbit, -2 * orbit);
        drawing_circle(drawing, x + orbit * cos(angle), y + orbit * sin(angle), 3 + 2.5 * i,
                       solid(blend3(0xd89070, 0x58a8e0, 0xc8b890, (i - 1) / 2.0)));
    }
    for (int i = 5; i > 0; i--)
        drawing_circle(drawing, x, y, radius + (5 + 4 * progress) * i * (1 + 0.4 * i),
                       paint(fire, 0.1));
    for (int i = 0; i < 4; i++)
        drawing_circle(drawing, x, y, radius * (1 - 0.04 * i * i),
                       solid(blend(fire, 0xfff0c8, i / 3.5)));
}

static void draw_comet(Drawing *drawing, double phase) {
    drawing_add(drawing, "<g transform='translate(290 232) rotate(213)'>");
    for (int i = 0; i < 4; i++) {
        const double length = 330 - 70 * i;
        const double spread = 34 - 7 * i + 1.5 * wave(phase + 0.25 * i);
        drawing_fill(drawing, paint(blend(0x3a78ff, 0xc8faff, i / 3.0), 0.2 + 0.1 * i),
                     "M%g 0Q%g %g 20 %gQ90 %g %g 0Q90 %g 20 %gQ%g %g %g 0z", -20.0 + 3 * i,
                     -18.0 + 3 * i, -0.6 * spread, -0.8 * spread, -1.2 * spread, length,
                     1.2 * spread, 0.8 * spread, -18.0 + 3 * i, 0.6 * spread, -20.0 + 3 * i);
    }
    for (int i = 0; i < 26; i++) {
        const double life = fmod(phase + scatter(i, 30), 1);
        drawing_pill(drawing, 14 + 250 * life, (scatter(i, 31) - 0.5) * (26 + 90 * life),
                     4 + 22 * life, 1.6, paint(0xd8f6ff, 0.8 * (1 - life)));
    }
    drawing_circle(drawing, 0, 0, 8, solid(0xffffff));
    drawing_add(drawing, "</g>");
}

const Scene ORBIT_SCENE = {.draw_backdrop = draw_orbit,
                           .draw_layer = draw_comet,
                           .cover_progress = 0.7,
                           .title_y = 330,
                           .banner_top = 170};
