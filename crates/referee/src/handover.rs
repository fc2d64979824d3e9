//! Moving a player to another device.
