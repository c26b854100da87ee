/* The art. The palette is in canvas.c. */
#include "sprites.h"

// clang-format off
const struct sprite fox_head_art = {16,
    "    kk    kk    "
    "   kook  kook   "
    "   kOookkooOk   "
    "   kooooooook   "
    "  koooooooooOk  "
    "  koooowkoowkk  "
    "  kOooowkoowkk  "
    "  kOwwwwwwwwwwk "
    "   kwwwwwwwwkkk "
    " kkrrrrrrrrrk   "
    "krrRkRrrrrRk    "};

const struct sprite fox_head_hurt_art = {16,
    "                "
    "  kkk      kkk  "
    "  kOokkkkkkoOk  "
    "   kooooooook   "
    "  koookoooookk  "
    "  kooookoookok  "
    "  kOookoooookk  "
    "  kOwwwwwwwwwwk "
    " kkkwwwwkkwwkkk "
    "krrrrrrrrrrrk   "
    " kkRkRrrrrRk    "};

const struct sprite fox_head_glad_art = {16,
    "    kk    kk    "
    "   kook  kook   "
    "   kOookkooOk   "
    "   kooooooook   "
    "  koooooooooOk  "
    "  kooookoookok  "
    "  kOookokokokk  "
    "  kOwwwwwwwwwwk "
    "   kwwwwRRwwkkk "
    " kkrrrrrrrrrk   "
    "krrRkRrrrrRk    "};

const struct sprite legs_stand_art = {16,
    " kk koowwook    "
    "kwokkoowwook    "
    "kwooOoooooOk    "
    " kOOkOOkkOOk    "
    "  kkkkkkkkkkk   "};

const struct sprite legs_wag_art = {16,
    "kwk koowwook    "
    "kwokkoowwook    "
    " kooOoooooOk    "
    "  kOkOOkkOOk    "
    "   kkkkkkkkkk   "};

const struct sprite legs_stride_art = {16,
    "kkk koowwook    "
    "kwookoowwookk   "
    " kOOOoooooOOOk  "
    "  kOOkkkkkkOOk  "
    "  kkk      kkk  "};

const struct sprite legs_pass_art = {16,
    "    koowwook    "
    "kkkkkoowwook    "
    "kwooOoooooOk    "
    " kkkkkOOOkk     "
    "     kkkkk      "};

const struct sprite legs_tucked_art = {16,
    "    koowwookk   "
    "  kkkoowwoOOOk  "
    " kooOoooookkk   "
    "kwoOkOOkkk      "
    "kwkk kk         "};

const struct sprite legs_dangling_art = {16,
    "kwokkoowwookk   "
    " kooOoowwooOOk  "
    "  kkOoooooOkk   "
    "   kOOkkkkOOk   "
    "   kkk    kkk   "};

const struct sprite ghost_art = {14,
    "   kk    kk   "
    "  kssk  kssk  "
    "  kSsskkssSk  "
    "  kssssssssk  "
    " kssssssssssk "
    " kssskssskssk "
    " kssskssskssk "
    " kssssssssssk "
    " ksssskksssSk "
    " kSsssssssSSk "
    " kSssssssSSSk "
    " kSSkSSSkSSSk "
    "  kk kkk kkk  "};

const struct sprite sword_raised_art = {9,
    "     kk  "
    "    kwsk "
    "    kwsk "
    "    kwsk "
    "    kwsk "
    "    kwsk "
    "    kwsk "
    "   kyyyyk"
    "    kBBk "
    "     kk  "
    "         "
    "         "
    "         "};

const struct sprite sword_swung_art = {24,
    "    wwwww               "
    "       wwwwwww          "
    "          ccwwwww       "
    "             ccwwww     "
    "               ccwwww   "
    "                cccwww  "
    "                 ccwwww "
    "       k         cccwww "
    "    kkkykkkkkkkkkkccwwww"
    "    BBBywwwwwwwwwwwkwwww"
    "    kkkyssssssssssk wwww"
    "       ykkkkkkkkkkccwww "
    "       k        cccwwww "
    "              cccwwww   "
    "           ccwwwww      "
    "         wwwww          "};

const struct sprite sword_lowered_art = {16,
    "       ky       "
    "     kByk       "
    "     kywsk      "
    "     ykkwsk     "
    "        kwsk    "
    "         kwsk   "
    "          kkk   "};

const struct sprite slime_tall_art = {14,
    "     kkkk     "
    "   kkcccckk   "
    "  kcwwccccck  "
    " kcwwccccccck "
    " kccccwkccwkk "
    " kccccwkccwkk "
    "kcccccccccccck"
    "kCccccccccccCk"
    "kCCCccccccCCCk"
    " kkkkkkkkkkkk "};

const struct sprite slime_flat_art = {16,
    "     kkkkkk     "
    "   kkcccccckk   "
    "  kcwwccccccck  "
    " kcwccccwkccwkk "
    "kcccccccwkccwkck"
    "kCccccccccccccCk"
    "kCCCCccccccCCCCk"
    " kkkkkkkkkkkkkk "};

const struct sprite slime_startled_art = {14,
    "      yy      "
    "      yy      "
    "      yy      "
    "      yy      "
    "              "
    "      yy      "
    "              "
    "     kkkk     "
    "   kkrrrrkk   "
    "  krwwrrrrrk  "
    " krwrrwwrrwwk "
    " krrrrwkrrwkk "
    " krrrrwwrrwwk "
    " krrrrrrrrrrk "
    " kRrrrrrkkrRk "
    " kRRRrrrrRRRk "
    "  kkkkkkkkkk  "};

const struct sprite slime_angry_art = {16,
    "       kkkkk    "
    "     kkrrrrrkk  "
    "    krwwrrrrrrk "
    "w  krwrrkkrrrkk "
    "  krrrrrwkkrkwk "
    "wkrrrrrrwwrrwwrk"
    " kRrrrrrrrrrrrRk"
    "kRRRRrrrrrrRRRRk"
    " kkkkkkkkkkkkkk "};

const struct sprite slime_dozing_art = {16,
    "            www "
    "             w  "
    "            www "
    "                "
    "     kkkkkk     "
    "  kkkcccccckkk  "
    " kcwwccccccccck "
    "kccccccckkcckkck"
    "kCCCCccccccCCCCk"
    " kkkkkkkkkkkkkk "};

const struct sprite bat_up_art = {18,
    "kk              kk"
    "kpkk  k    k  kkpk"
    "kpppkkPk  kPkkpppk"
    " kppppPPkkPPppppk "
    " kpppPPPPPPPPpppk "
    "  kkpPPyPPyPPpkk  "
    "    kPPPPPPPPk    "
    "     kPwPPwPk     "
    "      kkkkkk      "
    "                  "};

const struct sprite bat_down_art = {18,
    "      k    k      "
    "     kPk  kPk     "
    "     kPPkkPPk     "
    "   kkPPPPPPPPkk   "
    " kkppPPyPPyPPppkk "
    "kppppPPPPPPPPppppk"
    "kpppkkPwPPwPkkpppk"
    "kpkk  kkkkkk  kkpk"
    "kk              kk"};

const struct sprite puff_small_art = {10,
    "    ww    "
    " w wwww w "
    "  wwwwww  "
    "wwwwyywwww"
    "wwwwyywwww"
    "  wwwwww  "
    " w wwww w "
    "    ww    "};

const struct sprite puff_large_art = {16,
    "       ww       "
    "  ww   ww   ww  "
    "  ww        ww  "
    "                "
    "                "
    "ww            ww"
    "ww            ww"
    "                "
    "                "
    "  ww        ww  "
    "  ww   ww   ww  "
    "       ww       "};

const struct sprite coin_face_art = {8,
    "  kkkk  "
    " kyyyyk "
    "kywyyyYk"
    "kywyYyYk"
    "kyyyYyYk"
    "kyyyYyYk"
    "kyyyyyYk"
    " kYYYYk "
    "  kkkk  "};

const struct sprite coin_edge_art = {4,
    " kk "
    "kyyk"
    "kwYk"
    "kwYk"
    "kyYk"
    "kyYk"
    "kyYk"
    "kYYk"
    " kk "};

const struct sprite heart_full_art = {9,
    " kkk kkk "
    "krwrkrrrk"
    "krrrrrrrk"
    "krrrrrrRk"
    " krrrrRk "
    "  krrRk  "
    "   kRk   "
    "    k    "};

const struct sprite heart_empty_art = {9,
    " kkk kkk "
    "kPPPkPPPk"
    "kPPPPPPPk"
    "kPPPPPPPk"
    " kPPPPPk "
    "  kPPPk  "
    "   kPk   "
    "    k    "};

const struct sprite spikes_art = {16,
    "  k    kk    k  "
    " kwk  kwsk  kwk "
    " kwk  kwsk  kwk "
    " kwSk kwSk kwSk "
    "kwsSkkwssSkkwsSk"
    "kwsSkkwssSkkwsSk"
    "kssSkksssSkkssSk"
    "kSSSkkSSSSkkSSSk"};

const struct sprite spring_art = {16,
    " kkkkkkkkkkkkkk "
    "krwwrrrrrrrrrrrk"
    "kRRRRRRRRRRRRRRk"
    " kkkkssssSSkkkk "
    "    kkkkkkkk    "
    "    kssssSSk    "
    "    kkkkkkkk    "
    "  kSssssssSSSk  "};

const struct sprite plank_art = {16,
    "kkkkkkkkkkkkkkkk"
    "bbbbbbbbbbbbbbbB"
    "bBbbbbbbbbbbbBbB"
    "BBBBBBBBBBBBBBBB"
    "kkkkkkkkkkkkkkkk"};

const struct sprite turf_art = {16,
    "gggggggggggggggg"
    "gggggggggggggggg"
    "gGggggGGgggggGgg"
    "GGGggGGGGggGGGGG"
    "BGGGGGBBGGGGBBGG"
    " BBGGB  BGGB  BB"
    "   BB    BB     "};

const struct sprite flowers_art = {16,
    "  r             "
    " ryr        w   "
    "  r        wyw  "
    "  G    g    w   "
    "g G  g g    G g "
    "gGG  gGg   gG g "};

const struct sprite tuft_art = {10,
    "   g      "
    "g  g  g   "
    " g g g   g"
    " gGgGg  gG"};

const struct sprite flag_out_art = {16,
    "rrrrrr          "
    "rrrrrrrrrr      "
    "rrrwwrrrrrrrr   "
    "rrwwwwrrrrrrrrrr"
    "rrwwwwrrrrrrRRR "
    "rrrwwrrrrRRR    "
    "rrrrrRRRR       "
    "RRRRR           "};

const struct sprite flag_slack_art = {16,
    "rrrr            "
    "rrrrrrr         "
    "rrrwwrrrrr      "
    "rrwwwwrrrrrrr   "
    "rrwwwwrrrrrrrrr "
    "rrrwwrrrrrRRRRRR"
    "rrrrrrRRRR      "
    "RRRRRR          "};
// clang-format on
