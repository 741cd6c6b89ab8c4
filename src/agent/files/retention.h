#pragma once

#include "agent/job/home.h"
#include "protocol/job.h"

/// Which uploaded files the machine keeps: those of a project's jobs, for Run Again; those of inputs that a
/// job may still need; and all of a launch that is under way.
namespace sortie::agent {

/// Keeps a manifest and its blobs until its job starts, or for a day. A launch asks before it has sent the
/// manifest, with `isSent` false, and again after.
void pinManifest(const std::string &storeFolder, const Digest &manifest, bool isSent);

/// The job itself keeps them from here on.
void unpinManifests(const Home &home, const protocol::JobRequest &request);

void collectGarbage(const Home &home, const std::string &storeName);

} // namespace sortie::agent
