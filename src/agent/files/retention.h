#pragma once

#include "agent/files/pins.h"
#include "agent/job/home.h"
#include "protocol/job.h"

#include <set>
#include <vector>

/// Which uploaded files the machine keeps: those of a project's jobs, for Run Again; those of inputs that a
/// job may still need; and all of a launch that is under way.
namespace sortie::agent {

/// The job itself keeps them from here on.
void unpinManifests(Pins &pins, const Home &home, const protocol::JobRequest &request);

/// Adds the store's manifests that a job keeps.
void addManifestsOf(const protocol::JobRequest &request, bool hasEnded, const std::string &storeName,
                    std::set<Digest> &manifests);

/// Deletes what nothing keeps. What an interrupted upload has left stays for a day.
void collectGarbage(const Home &home, const std::string &storeName);
/// The same, with what interrupted uploads have left.
void dropUnneeded(const Home &home, const std::string &storeName);
/// The files that dropUnneeded() would delete, where jobs keep `manifests`.
std::vector<std::string> unneededIn(const std::string &storeFolder, std::set<Digest> manifests);

} // namespace sortie::agent
