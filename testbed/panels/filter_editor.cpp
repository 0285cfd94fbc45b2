// Sums the fixtures up, and turns what the user does to their bits into edits.
#include "panels/filter_editor.h"

#include "document/editing.h"
#include "document/error.h"
#include "panels/widgets.h"
#include "panels/wording.h"
#include "render/palette.h"

#include <fmt/core.h>

#include <charconv>

namespace sieve::testbed {
namespace {

void addTo(BitWord& word, std::uint64_t bits, std::uint64_t edited) {
    word.inAll &= bits;
    word.inAny |= bits;
    word.edited |= edited;
}

std::int32_t parseGroup(const std::string& text) {
    const std::size_t first = std::min(text.find_first_not_of(" +"), text.size());
    const char* end = text.data() + std::max(first, text.find_last_not_of(' ') + 1);
    std::int32_t group = 0;
    const auto [stop, error] = std::from_chars(text.data() + first, end, group);
    if (error != std::errc{} || stop != end) {
        throw InputError("a group is a whole number such as -1, 0 or 2, not " + quote(text));
    }
    return group;
}

void describeFlip(const Context& context, Preview& preview, int bit) {
    const Preview::Tally tally = preview.count(*context.frame);
    ui::hoverCard([&] {
        ui::paragraph(nameOfBit(context, bit), ui::strong, ui::tooltipWidth);
        const auto line = [](std::size_t count, const char* effect, Color color) {
            if (count > 0) {
                ui::paragraph(ui::counted(count, "shape", "shapes") + effect, {color, Face::Small},
                              ui::tooltipWidth);
            }
        };
        line(tally.starting, " would start to interact", theme::collide);
        line(tally.stopping, " would stop interacting", theme::pass);
        if (tally.starting + tally.stopping == 0 && preview.isKnown()) {
            ui::paragraph("Flipping it changes nothing towards other shapes", ui::small,
                          ui::tooltipWidth);
        }
    });
}

} // namespace

void FilterEditor::summarize(const Context& context, std::span<const FixtureRef> fixtures) {
    if (scene_ == context.scene && original_ == context.bench.document().original() &&
        std::equal(fixtures.begin(), fixtures.end(), fixtures_.begin(), fixtures_.end())) {
        return;
    }
    preview_.reset();
    scene_ = context.scene;
    original_ = context.bench.document().original();
    fixtures_.assign(fixtures.begin(), fixtures.end());
    category_ = {"I am", "categoryBits: the layers that this fixture is on"};
    mask_ = {"I hit", "maskBits: the layers that this fixture collides with"};
    group_ = findFixture(*scene_, fixtures[0])->def.filter.groupIndex;
    edited_ = false;
    for (const FixtureRef fixture : fixtures) {
        const Filter& now = findFixture(*scene_, fixture)->def.filter;
        // What the scene's own timeline does to a filter is not an edit.
        const bool isEdited = filterIsEdited(context.design(), *original_, fixture);
        const Filter& designed =
            isEdited ? findFixture(context.design(), fixture)->def.filter : now;
        const Filter& original = isEdited ? findFixture(*original_, fixture)->def.filter : now;
        addTo(category_, now.categoryBits, designed.categoryBits ^ original.categoryBits);
        addTo(mask_, now.maskBits, designed.maskBits ^ original.maskBits);
        group_ = group_ == now.groupIndex ? group_ : std::nullopt;
        edited_ = edited_ || isEdited;
    }
}

void FilterEditor::draw(Context& context, std::span<const FixtureRef> fixtures, int bitsShown,
                        bool listLayers) {
    summarize(context, fixtures);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::gap, 3});
    drawTitle(context);
    drawWord(context, ".category", category_, &SetFilter::category, bitsShown, listLayers);
    drawWord(context, ".mask", mask_, &SetFilter::mask, bitsShown, listLayers);
    drawGroup(context);
    ImGui::PopStyleVar();
}

void FilterEditor::drawTitle(Context& context) const {
    Bounds line = ui::takeLine(ui::controlHeight);
    const Vec2 next = ui::cursor();
    if (edited_) {
        if (ui::buttonAtRight(line, "Reset bits", ui::Tone::Flat, id_ + ".reset")) {
            context.edit(resetFilters(context.design(), *original_, fixtures_));
        }
        ui::tooltip("Back to the filter that the scene was opened with");
        ui::badge(line, "edited", theme::warning);
    }
    const bool isOne = fixtures_.size() == 1;
    ui::swatch(ui::cutLeft(line, 12), stripesOf(category_.inAny, scene_->header.layers).shown());
    ui::cutLeft(line, 8);
    const std::string title = isOne ? nameOf(*scene_, fixtures_[0])
                                    : ui::counted(fixtures_.size(), "fixture", "fixtures");
    ui::cutLeft(line, ui::drawText(line, title, ui::strong) + 8);
    if (isOne && ui::widthOf(line) > 50) {
        ui::drawText(line, kindOf(*scene_, fixtures_[0]), ui::small);
    }
    ui::moveTo(next);
}

void FilterEditor::drawWord(Context& context, const char* id, const BitWord& word,
                            BitsChange SetFilter::* part, int bitsShown, bool listLayers) {
    const BitWordInput input = drawBitWord(context, id_ + id, word, bitsShown, listLayers);
    if (input.typed) {
        context.later(
            [&context, text = *input.typed, title = word.title, part, fixtures = fixtures_] {
                SetFilter change{.fixtures = fixtures};
                change.*part = BitsChange::to(parseBits(text, context.scene->header.layers));
                context.apply({fmt::format("set \"{}\"", title), {change}});
            });
    }
    if (!input.bit) {
        return;
    }
    const bool turnsOn = (word.inAll & bitAt(*input.bit)) == 0;
    SetFilter change;
    change.*part = BitsChange::turn(bitAt(*input.bit), turnsOn);
    const std::shared_ptr<Preview> preview = previewOf(change);
    context.preview = preview;
    describeFlip(context, *preview, *input.bit);
    if (input.clicked) {
        change.fixtures = fixtures_;
        context.edit({fmt::format("{} {} in \"{}\"", turnsOn ? "set" : "clear",
                                  scene_->header.layers.labelOf(*input.bit), word.title),
                      {change}});
    }
}

std::shared_ptr<Preview> FilterEditor::previewOf(const SetFilter& change) {
    const std::pair wanted{change.category, change.mask};
    std::shared_ptr<Preview> preview = preview_.lock();
    if (std::exchange(previewed_, wanted) != wanted || !preview) {
        preview_ = preview = std::make_shared<Preview>(*scene_, fixtures_, change);
    }
    return preview;
}

void FilterEditor::drawGroup(Context& context) const {
    Bounds line = ui::takeLine(ui::controlHeight);
    ui::drawText(ui::cutLeft(line, bitWordTitleWidth), "Group");
    ui::moveTo(line.lower);
    const std::string text = group_ ? std::to_string(*group_) : "";
    if (const auto typed = ui::textField(id_ + ".group", text, 58, Face::Mono, "mixed")) {
        context.later([&context, typed, fixtures = fixtures_] {
            context.apply(
                {"set group", {SetFilter{.fixtures = fixtures, .group = parseGroup(*typed)}}});
        });
    }
    ui::tooltip("groupIndex: fixtures that share a negative group never collide, and those that "
                "share a positive one always do");
    ImGui::SameLine(0, 8);
    const std::string words = group_ ? describeGroup(*group_) : "The groups differ.";
    const float height = ui::measure(words, Face::Small, ui::roomLeft()).y;
    ui::moveTo(ui::cursor() + Vec2{0, std::max(0.0f, 0.5f * (ui::controlHeight - height))});
    ui::paragraph(words, ui::small);
}

} // namespace sieve::testbed
