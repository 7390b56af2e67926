"""What a document's shape says: title classes, syntax trees and discourse trees."""
