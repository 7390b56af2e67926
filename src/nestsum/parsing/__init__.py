"""Syntax trees and discourse trees."""
