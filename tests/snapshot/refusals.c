/* Bytes that are not a sound save: each is refused by name, and the machine stays as it was. */
#include "saved.h"

#include "support/validity.h"

#include <stdlib.h>

static saved busy_save(void)
{
    busy_chart();
    start();
    make_busy();
    const saved save = save_of(hero);
    start();
    return save;
}

/* From a block of just that size, so that a sanitizer sees any read past it. */
static sling_status load(const saved *save)
{
    const uint64_t before = sling_checksum(hero);
    void *bytes = memcpy(malloc(save->size + !save->size), save->bytes, save->size);
    const sling_status status = sling_load(hero, bytes, save->size);
    free(bytes);
    if (status < 0 && sling_checksum(hero) != before)
        ck_abort_msg("%s changed the machine", sling_status_name(status));
    return status;
}

TEST(a_save_cut_anywhere_is_refused_as_cut)
{
    saved save = busy_save();
    while (save.size-- > 0)
        ck_assert_int_eq(load(&save), SLING_ERROR_SAVE_CUT);
}

TEST(any_flipped_bit_is_refused)
{
    saved save = busy_save();
    for (size_t bit = 0; bit < 8 * save.size; bit++) {
        save.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        ck_assert_int_eq(load(&save),
                         bit < 32 ? SLING_ERROR_SAVE_FOREIGN : SLING_ERROR_SAVE_DAMAGED);
        save.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    save.size++;
    ck_assert_int_eq(load(&save), SLING_ERROR_SAVE_DAMAGED);
}

TEST(other_files_and_other_kinds_of_save_are_foreign)
{
    saved save = busy_save();
    sling_crowd *crowd = sling_crowd_new(fixture.chart, 1, NULL, 0);
    expect(sling_crowd_load(crowd, save.bytes, save.size), "ERROR_SAVE_FOREIGN");
    const saved crowd_save = save_of_crowd(crowd);
    expect(load(&crowd_save), "ERROR_SAVE_FOREIGN");
    sling_crowd_free(crowd);
    expect(sling_load(hero, "<scxml/>", 8), "ERROR_SAVE_FOREIGN");
    save.bytes[4] = 0;
    seal(&save);
    expect(load(&save), "ERROR_SAVE_FOREIGN");
}

TEST(a_later_format_is_refused_as_newer)
{
    saved save = busy_save();
    save.bytes[4] = 4;
    seal(&save);
    expect(load(&save), "ERROR_SAVE_NEWER");
}

#define PREAMBLE "\x00\xE8\x07\x00\x01"
#define IN_MENU "\x02\x09Menu\0\x00\x00"
#define BODY(text)             \
    {                          \
        text, sizeof(text) - 1 \
    }

static const struct {
    const char *bytes;
    size_t size;
} senseless[] = {
    BODY(""),
    BODY("\x00\x00\x00\x01\x00"),                 /* no ticks a second */
    BODY("\x00\xE8\x07\x00\x00"),                 /* no machine */
    BODY("\x00\xE8\x07\x00\x02\x00\x00"),         /* two machines */
    BODY(PREAMBLE IN_MENU),                       /* no end */
    BODY(PREAMBLE IN_MENU "\x00\x00"),            /* more after the end */
    BODY(PREAMBLE "\x0B\x00"),                    /* an unknown record */
    BODY(PREAMBLE "\x02\x09Menus\x00\x00\x00"),   /* a name without an end */
    BODY(PREAMBLE "\x02\x09Me\0u\0\x00\x00\x00"), /* or with two */
    BODY(PREAMBLE "\x02\x7FMenu"),                /* or too long */
    BODY(PREAMBLE "\x02\x09Menu\0\x00\x08\x00"),  /* an unknown flag */
    BODY(PREAMBLE "\x02\x02\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F\x00\x00"),         /* too old */
    BODY(PREAMBLE "\x02\x02\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x00\x00\x00"), /* too wide */
    BODY(PREAMBLE IN_MENU "\x01\x09Menu\0\x00"), /* out of order */
    BODY(PREAMBLE IN_MENU "\x05\x02\x00" IN_MENU "\x00"),
    BODY(PREAMBLE IN_MENU "\x05\x02\x00\x04\x02\x02\x00"),
    BODY(PREAMBLE "\x04\x02\x02\x00"), /* history, an event and a change, while stopped */
    BODY(PREAMBLE "\x05\x02\x00\x00"),
    BODY(PREAMBLE "\x09\x02\x00\x00\x00"),
    BODY(PREAMBLE IN_MENU "\x05\x00\x00\x00"),     /* event 0 */
    BODY(PREAMBLE IN_MENU "\x05\x02\x09x\x00"),    /* a payload past the end */
    BODY(PREAMBLE IN_MENU "\x09\x02\x04\x00\x00"), /* a flag that no change takes */
};

LOOP_TEST(a_body_that_makes_no_sense_is_damaged, COUNT(senseless))
{
    busy_save();
    const saved save = forged(1, senseless[_i].bytes, senseless[_i].size);
    expect(load(&save), "ERROR_SAVE_DAMAGED");
}

#define KEEPING PREAMBLE IN_MENU "\x05\x02\x02hi"

static const struct {
    const char *bytes;
    size_t size;
} senseless_in_format_3[] = {
    BODY(KEEPING "\x03\x00\x07\x01\x00"),                /* a field past the payload's end */
    BODY(KEEPING "\x03\x00\x0B\x00\x00"),                /* of an unknown type */
    BODY(KEEPING "\x02\x00\x05\x00"),                    /* cut short */
    BODY(KEEPING "\x09\x00"),                            /* fields past the save's end */
    BODY(PREAMBLE IN_MENU "\x03\x09Menu\0\x00\x0D\x00"), /* a mark that is too long */
};

LOOP_TEST(so_is_a_field_or_a_mark_that_makes_none, COUNT(senseless_in_format_3))
{
    busy_save();
    const saved save = forged(3, senseless_in_format_3[_i].bytes, senseless_in_format_3[_i].size);
    expect(load(&save), "ERROR_SAVE_DAMAGED");
}

TEST(a_save_written_by_hand_from_the_manual_loads)
{
    static const char body[] = PREAMBLE "\x01\x09Step\0"
                                        "\x02\x09Menu\0\xAC\x02\x00"
                                        "\x07\x10\x28\x07\x02hi\x00"
                                        "\x00";
    busy_save();
    const saved save = forged(3, body, sizeof body - 1);
    expect(load(&save), "");
    ck_assert_uint_eq(sling_previous(hero), STEP);
    ck_assert_uint_eq(sling_time_in(hero, MENU), 300);
    ck_assert_uint_eq(sling_next_deadline(hero), 1); /* the hash is of no chart, so it was edited */
    expect(advance(1), "");
    ck_assert_uint_eq(sling_next_deadline(hero), 39);
    expect(sling_cancel(hero, HIT, 7), "");
}

TEST(no_changed_byte_under_a_good_seal_gives_an_invalid_configuration)
{
    const saved sound = busy_save();
    size_t loaded = 0;
    for (size_t at = HEADER_SIZE; at < sound.size; at++) {
        for (unsigned value = 0; value < 256; value += value < 40 ? 1 : 43) {
            saved save = sound;
            save.bytes[at] = (uint8_t)value;
            seal(&save);
            loaded += sling_load_mapped(hero, save.bytes, save.size, NULL) >= 0;
            const char *fault = configuration_fault(hero);
            sling_advance(hero, 50);
            sling_send(hero, BACK);
            if (fault || (fault = configuration_fault(hero)) != NULL)
                ck_abort_msg("byte %zu as %u: %s", at, value, fault);
        }
    }
    ck_assert_uint_gt(loaded, 1000);
}
