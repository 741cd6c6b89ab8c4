#pragma once

#include "vision/checkpoint/value.h"

#include <string>

namespace sortie::vision {

/// A pickled torch.nn.Module.
class Module {
public:
    struct Child;

    explicit Module(Value value) : m_value(value) {}

    /// Whether the value is a module at all.
    explicit operator bool() const { return m_value["_modules"].is(Record::Kind::Dict); }
    /// The name of its class. Those from torchvision get that as a prefix, since some share YOLO's names.
    [[nodiscard]] std::string kind() const;

    /// A plain attribute, a parameter or a buffer.
    Value operator[](std::string_view name) const;
    [[nodiscard]] bool has(std::string_view child) const { return bool(Module(m_value["_modules"][child])); }
    /// Refuses the checkpoint if it is missing.
    [[nodiscard]] Module child(std::string_view name) const;
    [[nodiscard]] std::vector<Child> children() const;

    /// A small whole number, such as a kernel's size. Refuses one outside 0 to 4096.
    [[nodiscard]] std::int64_t count(std::string_view name, std::int64_t fallback = -1) const;
    [[nodiscard]] bool flag(std::string_view name) const { return (*this)[name].integer() != 0; }
    /// How many entries its dictionaries hold.
    [[nodiscard]] std::size_t bulk() const;

    [[noreturn]] void refuseSetting(std::string_view name) const;

private:
    Value m_value;
};

struct Module::Child {
    std::string_view name;
    Module module;
};

} // namespace sortie::vision
